from nbviz.app.teach import teach
from nbviz.lessons import bayes_rule

teach("bayes_rule", bayes_rule.lesson, needs_data=bayes_rule.uses_the_table)
