"""Tables with named columns: CSV, TSV, xlsx, Parquet and JSON."""
