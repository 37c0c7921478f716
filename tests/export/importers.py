"""How Moodle and Canvas read a quiz and mark an answer. It shares no code with nbviz."""

import io
import re
import zipfile
from dataclasses import dataclass
from decimal import Decimal
from xml.etree import ElementTree


@dataclass
class Moodle:
    """Moodle 4.5, in English. The first answer that matches gives the mark and the feedback."""

    node: ElementTree.Element

    @classmethod
    def read(cls, text):
        assert text.startswith("<?xml")
        pools = {}
        for node in ElementTree.fromstring(text.encode()).findall("question"):
            if node.get("type") == "category":
                pool = pools.setdefault(node.findtext("category/text"), [])
            else:
                pool.append(cls(node))
        return pools

    @property
    def prompt(self):
        return self.node.findtext("questiontext[@format='html']/text")

    @property
    def solution(self):
        return self.node.findtext("generalfeedback[@format='html']/text")

    def mark(self, typed):
        for answer in self.node.findall("answer"):
            if self._matches(answer, typed):
                return float(answer.get("fraction")) / 100, answer.findtext("feedback/text")
        return 0, ""

    def _matches(self, answer, typed):
        if self.node.get("type") == "multichoice":
            assert self.node.findtext("shuffleanswers") == "false"
            return typed in answer.findtext("text")
        value, tolerance = float(answer.findtext("text")), float(answer.findtext("tolerance"))
        tolerance += 1e-14 * max(tolerance, abs(value), 1e-14)  # against rounding in floats
        number = float(typed.replace(",", ""))  # in English, a comma only groups thousands
        return value - tolerance <= number <= value + tolerance


@dataclass
class Canvas:
    """A number is rounded to four places, and any range that holds it gives full marks."""

    node: ElementTree.Element

    @staticmethod
    def unpack(content):
        """The quiz and its settings, found as Canvas finds them."""
        with zipfile.ZipFile(io.BytesIO(content)) as package:
            files = {n: ElementTree.fromstring(package.read(n)) for n in package.namelist()}
        for root in files.values():
            for node in root.iter():
                node.tag = node.tag.partition("}")[2]
        listed = {
            each.get("type").split("/")[-1]: each.find("file").get("href")
            for each in files["imsmanifest.xml"].iter("resource")
        }
        quiz = files[listed["imsqti_xmlv1p2"]].find("assessment")
        settings = listed["learning-application-resource"]
        assert settings == f"{quiz.get('ident')}/assessment_meta.xml"
        return quiz, files[settings]

    @classmethod
    def read(cls, content):
        quiz, _ = cls.unpack(content)
        return {
            group.get("title"): [*map(cls, group.findall("item"))]
            for group in quiz.findall("section/section")
            if group.findtext("selection_ordering/selection/selection_number") == "1"
        }

    @property
    def prompt(self):
        return self.node.findtext("presentation/material/mattext")

    @property
    def solution(self):
        return self._feedback("general_fb")

    def mark(self, typed):
        conditions = self.node.findall("resprocessing/respcondition")
        if self.node.findtext(".//*[fieldlabel='question_type']/fieldentry").startswith(
            "numerical"
        ):
            number = _four_places(typed)
            ranges = [c.find("conditionvar") for c in conditions if c.find("*/other") is None]
            if any(
                _four_places(r.findtext("vargte")) <= number <= _four_places(r.findtext("varlte"))
                for r in ranges
            ):
                return 1, ""
            return 0, self._feedback("general_incorrect_fb")
        labels = self.node.iter("response_label")
        (chosen,) = [each.get("ident") for each in labels if typed in each.findtext(".//mattext")]
        met = [c for c in conditions if c.findtext("conditionvar/varequal") == chosen]
        link = met[0].find("displayfeedback").get("linkrefid")
        assert not re.search("general|all|wrong|correct", link)  # or it is not the choice's own
        return sum(float(c.findtext("setvar", 0)) for c in met) / 100, self._feedback(link)

    def _feedback(self, ident):
        return self.node.findtext(f"itemfeedback[@ident='{ident}']//mattext")


def _four_places(text):
    return Decimal(f"{float(text):.4f}")
