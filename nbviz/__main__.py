"""`python -m nbviz`, for when the `nbviz` command is not on the PATH."""

from nbviz.launcher import main

if __name__ == "__main__":
    main()
