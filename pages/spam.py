from nbviz.app.teach import teach
from nbviz.lessons import spam

teach("spam", spam.lesson)
