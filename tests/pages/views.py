"""Every view of every lesson, with the columns that it needs."""

from pathlib import Path

ROOT = Path(__file__).parents[2]
NUMERIC = {"penguins", "people"}
TABULAR = NUMERIC | {"football", "tennis", "titanic"}
DATA_SETS = TABULAR | {"messages"}

VIEWS = {
    "/": DATA_SETS,
    "/bayes_rule": DATA_SETS,
    "/bayes_rule?problem=test&then=same": DATA_SETS,
    "/bayes_rule?problem=coins&flip=1": DATA_SETS,
    "/bayes_rule?problem=table": DATA_SETS,
    "/data": DATA_SETS,
    "/data?view=pairs": NUMERIC,
    "/data?view=joint": NUMERIC,
    "/data?view=classes": NUMERIC,
    "/prior": DATA_SETS,
    "/joint_table": TABULAR,
    "/joint_table?shares=row": TABULAR,
    "/densities": NUMERIC,
    "/densities?view=weighted&family=kde": NUMERIC,
    "/densities?view=window": NUMERIC,
    "/contours": NUMERIC,
    "/contours?view=straight": NUMERIC,
    "/independence": NUMERIC,
    "/independence?view=correlation": NUMERIC,
    "/independence?view=copies": DATA_SETS,
    "/independence?view=why": DATA_SETS,
    "/independence?view=invented": NUMERIC,
    "/classify": DATA_SETS,
    "/classify?view=pulls": DATA_SETS,
    "/classify?view=software": NUMERIC,
    "/sandbox": DATA_SETS,
    "/sandbox?shape=xor&model=full": DATA_SETS,
    "/estimates": DATA_SETS,
    "/estimates?view=gaussian": NUMERIC,
    "/estimates?view=beta": DATA_SETS,
    "/estimates?view=alpha": DATA_SETS,
    "/smoothing": TABULAR,
    "/spam?view=counts": DATA_SETS,
    "/spam?view=text": DATA_SETS,
    "/spam?view=words": DATA_SETS,
    "/spam?view=logs": DATA_SETS,
    "/digits": DATA_SETS,
    "/digits?view=pulls": DATA_SETS,
    "/digits?view=mistakes": DATA_SETS,
    "/digits?view=dreams": DATA_SETS,
    "/confusion_matrix": DATA_SETS,
    "/confusion_matrix?view=compare": DATA_SETS,
    "/confusion_matrix?view=threshold": DATA_SETS,
    "/confusion_matrix?view=overfit": DATA_SETS,
    "/confusion_matrix?view=threshold&costs=1": DATA_SETS,
    "/given": DATA_SETS,
    "/given?table=c,mean,sd,loss+if+cut,loss+if+left%0Aa,14,2,0,3%0Ab,9,3,5,-1": DATA_SETS,
    "/given?table=c,u:mean,u:sd,v:mean,v:var%0Aa,1,2,0,3%0Ab,4,1,5,9": DATA_SETS,
}
"""A link to each view, and the bundled data sets that suit it."""


def having(link, query):
    return f"{link}{'&' if '?' in link else '?'}{query}"
