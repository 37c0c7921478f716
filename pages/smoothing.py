from nbviz.app.teach import teach
from nbviz.lessons import smoothing

teach("smoothing", smoothing.lesson)
