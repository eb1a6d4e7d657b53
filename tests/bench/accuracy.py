#!/usr/bin/env python3
"""Prints the table of docs/accuracy.md: Assay's test loss on ten public tables, beside its peers'."""

import argparse
import csv
import math
import subprocess
import tempfile
from pathlib import Path
from statistics import fmean, geometric_mean
from typing import NamedTuple


class Dataset(NamedTuple):
    title: str
    file: str
    target: str
    task: str
    catboost: float  # The peers' losses are recorded, from the same splits. docs/accuracy.md gives their settings.
    lightgbm: float
    positive: str = ""
    left_out: tuple[str, ...] = ()
    separator: str = ","


DATASETS = [
    Dataset("Titanic", "titanic", "Survived", "binary", 0.41993, 0.45006, "1", ("PassengerId", "Name", "Ticket", "Cabin")),
    Dataset("Telco churn (fictional)", "telco", "Churn", "binary", 0.42499, 0.42978, "Yes", ("customerID",)),
    Dataset("Bank marketing", "bank", "y", "binary", 0.22136, 0.23079, "yes", separator=";"),
    Dataset("Adult", "adult", "income", "binary", 0.27897, 0.2822, ">50K"),
    Dataset("Breast cancer", "breast_cancer", "diagnosis", "binary", 0.085474, 0.14104, "M", ("id",)),
    Dataset("Image segmentation", "segment", "class", "multiclass", 0.052683, 0.06131),
    Dataset("California housing", "california", "median_house_value", "regression", 46633, 46623),
    Dataset("White wine quality", "wine_white", "quality", "regression", 0.62913, 0.62954),
    Dataset("kin8nm (simulated)", "kin8nm", "y", "regression", 0.096085, 0.10485),
    Dataset("Power plant", "power_plant", "PE", "regression", 3.1368, 2.9871),
]

Rows = list[dict[str, str]]


def read_rows(path: Path, separator: str = ",") -> Rows:
    with path.open(newline="", encoding="utf-8-sig") as file:
        return list(csv.DictReader(file, delimiter=separator))


def write_rows(path: Path, rows: Rows, without: tuple[str, ...]) -> None:
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, [name for name in rows[0] if name not in without], extrasaction="ignore")
        writer.writeheader()
        writer.writerows(rows)


def row_loss(dataset: Dataset, actual: str, scores: dict[str, str]) -> float:
    if dataset.task == "regression":
        return (float(scores["prediction"]) - float(actual)) ** 2
    if dataset.task == "multiclass":
        chance = float(scores[f"probability_{actual}"])
    else:
        chance = float(scores["prediction"]) if actual == dataset.positive else 1 - float(scores["prediction"])
    return -math.log(max(chance, 1e-15))


def split_loss(assay: Path, dataset: Dataset, rows: Rows, fifth: int) -> float:
    tested = rows[fifth::5]
    with tempfile.TemporaryDirectory() as folder:
        train, test, model, scores = (Path(folder, name) for name in ("train.csv", "test.csv", "model.assay", "scores.csv"))
        write_rows(train, [row for index, row in enumerate(rows) if index % 5 != fifth], dataset.left_out)
        write_rows(test, tested, (*dataset.left_out, dataset.target))
        roles = ["--target", dataset.target, "--task", dataset.task] + (["--positive", dataset.positive] if dataset.positive else [])
        for command in (
            ["boost", train, *roles, "--validation", "none", "--explain", "none", "--project", model],
            ["score", model, test, "--scores", scores],
        ):
            subprocess.run([assay, *command], check=True, stdout=subprocess.DEVNULL)
        loss = fmean(row_loss(dataset, row[dataset.target], own) for row, own in zip(tested, read_rows(scores), strict=True))
    return math.sqrt(loss) if dataset.task == "regression" else loss


def in_words(loss: float) -> str:
    return f"{loss:,.0f}" if loss >= 1000 else f"{loss:.3f}" if loss >= 1 else f"{loss:.4f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds " + ", ".join(f"{dataset.file}.csv" for dataset in DATASETS))
    parser.add_argument("--assay", type=Path, default=Path("build/release/assay"))
    arguments = parser.parse_args()

    print("| Table | Rows | Loss | Assay | CatBoost | LightGBM | Assay ÷ CatBoost |")
    print("| --- | ---: | --- | ---: | ---: | ---: | ---: |")
    losses = {}
    for dataset in DATASETS:
        rows = read_rows(arguments.folder / f"{dataset.file}.csv", dataset.separator)
        fifths = range(5) if len(rows) < 5000 else [4]
        loss = losses[dataset] = fmean(split_loss(arguments.assay.resolve(), dataset, rows, fifth) for fifth in fifths)
        cells = [dataset.title, f"{len(rows):,}", "RMSE" if dataset.task == "regression" else "Log loss"]
        cells += [*map(in_words, (loss, dataset.catboost, dataset.lightgbm)), f"{loss / dataset.catboost:.3f}"]
        print(f"| {' | '.join(cells)} |", flush=True)
    of_catboost = geometric_mean(loss / dataset.catboost for dataset, loss in losses.items())
    of_lightgbm = geometric_mean(loss / dataset.lightgbm for dataset, loss in losses.items())
    print(f"\nGeometric mean: {of_catboost:.3f} of CatBoost's loss, and {of_lightgbm:.3f} of LightGBM's.")


if __name__ == "__main__":
    main()
