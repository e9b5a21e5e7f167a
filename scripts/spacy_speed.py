"""Time spaCy's en_core_web_sm on one core, for BenchmarkResolve to compare with.

Reads a JSON array of texts on standard input, and prints the seconds that the
fastest of three passes over them took. Loading the model is not counted.
"""

import json
import os
import sys
import time


def main() -> None:
    for name in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "BLIS_NUM_THREADS"):
        os.environ[name] = "1"
    # The libraries read those settings as they load.
    import spacy

    texts: list[str] = json.load(sys.stdin)
    nlp = spacy.load("en_core_web_sm")

    def one_pass() -> float:
        start = time.perf_counter()
        for text in texts:
            nlp(text)
        return time.perf_counter() - start

    print(min(one_pass() for _ in range(3)))


if __name__ == "__main__":
    main()
