from nbviz.model.notes import DataError, Note

__all__ = ["DataError", "Note"]
