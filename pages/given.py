from nbviz.app.teach import teach
from nbviz.lessons import given

teach("given", given.lesson, needs_data=False)
