"""Log the error rates of each epoch to MLflow. Needs: pip install mlflow

For TensorBoard, call `writer.add_scalar(name, value, epoch)` for each of the same values.
"""

import mlflow

import harness

VALIDATION = [
    ["The invoice is for $25.", "Call Dr. Lee at three."],
    ["Turn left after the second bridge."],
]


def transcribe(batch, epoch):
    """Stand in for your model: each epoch it loses one word fewer."""
    return [" ".join(text.split()[2 - epoch :]) for text in batch]


metric = harness.Metric(language="en", measures=["cer"])
with mlflow.start_run():
    mlflow.log_param("signature", metric.compute().signature)
    for epoch in range(3):
        metric.reset()
        for references in VALIDATION:
            metric.update(references, transcribe(references, epoch))
        score = metric.compute()
        mlflow.log_metrics({"wer": score.wer, **score.measures}, step=epoch)
