from nbviz.app.teach import teach
from nbviz.lessons import classify

teach("classify", classify.lesson)
