"""What is said about each kind of result, as blocks that every output can lay out."""
