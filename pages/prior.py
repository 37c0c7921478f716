from nbviz.app.teach import teach
from nbviz.lessons import prior

teach("prior", prior.lesson)
