from nbviz.app.teach import teach
from nbviz.lessons import densities

teach("densities", densities.lesson)
