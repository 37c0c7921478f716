from nbviz.app.teach import teach
from nbviz.lessons import contours

teach("contours", contours.lesson)
