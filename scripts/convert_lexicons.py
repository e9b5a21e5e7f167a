"""Write two published resources in the forms that the model's build reads.

convert_lexicons.py brown spacy_lookups_data-1.0.5-py2.py3-none-any.whl > brown-1000.paths
convert_lexicons.py names names.zip > ssa-first-names.tsv
"""

import argparse
import gzip
import json
import sys
from collections import Counter
from collections.abc import Iterator
from zipfile import ZipFile

PATH_BITS = 18


def brown(wheel: ZipFile) -> Iterator[str]:
    """Yield a bit path, a word and a count. spaCy stores a path backwards, as a number."""
    clusters: dict[str, int] = json.loads(
        gzip.decompress(wheel.read("spacy_lookups_data/data/en_lexeme_cluster.json.gz"))
    )
    for word, cluster in clusters.items():
        if cluster and word.split() == [word]:
            yield f"{f'{cluster:0{PATH_BITS}b}'[::-1]}\t{word}\t1"


def names(archive: ZipFile) -> Iterator[str]:
    """Yield each name with its boys and girls, summed over the files of all years."""
    counts: Counter[tuple[str, str]] = Counter()
    for year in archive.namelist():
        if year.startswith("yob"):
            for row in archive.read(year).decode().split():
                name, sex, children = row.split(",")
                counts[name.lower(), sex] += int(children)
    for name in sorted({name for name, _ in counts}):
        yield f"{name}\t{counts[name, 'M']}\t{counts[name, 'F']}"


def main() -> None:
    converters = {"brown": brown, "names": names}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("resource", choices=converters)
    parser.add_argument("archive")
    args = parser.parse_args()
    with ZipFile(args.archive) as archive:
        for line in converters[args.resource](archive):
            sys.stdout.buffer.write(f"{line}\n".encode())


if __name__ == "__main__":
    main()
