"""Measuring the Go encoder beside PyTorch and ONNX Runtime."""
