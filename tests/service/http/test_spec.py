import re
import subprocess
import sys

import pytest
from openapi_spec_validator import OpenAPIV31SpecValidator

from muggins_service.common.problems import KINDS
from tests.support.processes import ROOT
from tests.support.spec import OPERATIONS, PROBLEM, SPEC, check_against

each_operation = pytest.mark.parametrize(
    "operation", [each for _, _, each in OPERATIONS], ids=lambda each: each["operationId"]
)


def test_the_spec_is_valid_openapi_3_1():
    assert [error.message for error in OpenAPIV31SpecValidator(SPEC).iter_errors()] == []


def test_the_committed_spec_and_examples_match_the_code():
    command = [sys.executable, "-m", "openapi.generate", "--check"]
    checked = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert checked.returncode == 0, checked.stderr


def test_the_service_serves_the_committed_spec(api):
    assert api.get("/openapi.json") == SPEC


@each_operation
def test_an_operation_has_a_summary_problems_and_examples_that_fit(operation):
    assert operation["summary"]
    assert any(int(status) >= 400 for status in operation["responses"])
    success = next(iter(operation["responses"].values()))
    for part in (success, *([operation["requestBody"]] if "requestBody" in operation else [])):
        for content in part["content"].values():
            check_against(content["schema"], content["example"])


def test_every_problem_has_a_recorded_example():
    examples = SPEC["components"]["examples"]
    # A malformed request reaches no operation.
    assert set(examples) == set(KINDS) - {"malformed_request"}
    for code, example in examples.items():
        check_against(PROBLEM, example["value"])
        assert example["value"]["code"] == code


def test_answers_leave_room_for_new_fields_and_values():
    for name, schema in SPEC["components"]["schemas"].items():
        if not name.endswith("Request"):
            assert "additionalProperties" not in schema, name
            assert "'enum'" not in str(schema), name


def test_the_docs_page_needs_no_other_host(api):
    page = api.send("GET", "/docs")
    assert page.headers["Content-Security-Policy"].startswith("default-src 'self'")
    assets = re.findall(r'(?:src|href)="([^"]+)"', page.text)
    assert len(assets) == 4
    for asset in assets:
        assert api.send("GET", f"/{asset}").status_code == 200
