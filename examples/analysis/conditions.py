# Usage: python conditions.py TABLES
import sys

import pandas as pd

answers = pd.read_parquet(f"{sys.argv[1]}/answers.parquet")
interventions = pd.read_parquet(f"{sys.argv[1]}/interventions.parquet")
person = ["condition", "participant"]

trust = answers.query("questionnaire == 'trust' and level == 'scale' and item == 'overall'")
shown = interventions.dropna(subset=["shown_at", "outcome"])
each = pd.DataFrame({
    "trust": trust.groupby(person).score.mean(),
    "accepted": shown.assign(yes=shown.outcome == "accepted").groupby(person).yes.mean(),
})
print(each.groupby("condition").agg(["count", "mean", "sem"]).round(4).to_string())
