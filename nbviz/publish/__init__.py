"""Steps as files that need no server: a site, a SCORM package and a handout, in one folder.

`pages.py` turns a step into what a browser needs, `site.py` writes the files, and
`static/` shows them.
"""
