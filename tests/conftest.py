import pytest

pytest.register_assert_rewrite("tests.pages.visit", "tests.browser.student")
