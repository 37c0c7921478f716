"""A lecturer's own class: starting it, planning it, and the way in for its students."""

from nbviz.app import shell
from nbviz.app.classroom import class_page, membership, start_page

page = shell.start("classroom")
if room := membership.current().room:
    class_page.show(room)
else:
    start_page.show(page.data)
page.finish()
