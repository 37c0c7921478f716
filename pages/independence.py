from nbviz.app.teach import teach
from nbviz.lessons import independence

teach("independence", independence.lesson)
