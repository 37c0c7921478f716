from nbviz.app.teach import teach
from nbviz.lessons import joint_table

teach("joint_table", joint_table.lesson)
