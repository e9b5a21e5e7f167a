"""The PyTorch recipe that trains the models with an encoder."""

import os

# These are read when PyTorch is imported. Its idle threads must leave the cores to the Go half.
os.environ.setdefault("KMP_BLOCKTIME", "200us")
os.environ.setdefault("GOMP_SPINCOUNT", "20000")
# oneDNN compiles a kernel for each shape of bfloat16 product, and by default keeps too few of them.
os.environ.setdefault("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "16384")
