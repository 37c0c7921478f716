from nbviz.app.teach import teach
from nbviz.lessons import confusion_matrix

teach("confusion_matrix", confusion_matrix.lesson, waiting="Scoring…")
