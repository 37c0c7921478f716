from nbviz.app.teach import teach
from nbviz.lessons import data

teach("data", data.lesson, waiting="Drawing…")
