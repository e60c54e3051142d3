"""What the coding preset makes of shell lines, through `askfirst decide --cwd`."""

import json
from pathlib import Path

import pytest

_, *SECTIONS = Path(__file__).with_name("coding_lines.txt").read_text().split("\n== ")


def decide(coding, *lines):
    requests = "".join(json.dumps({"tool": "host/shell", "arguments": {"command": line}}) + "\n" for line in lines)
    output = coding.run("decide", "--cwd", coding.project, input=requests).stdout
    return [json.loads(answer) for answer in output.splitlines()]


@pytest.mark.parametrize("section", SECTIONS, ids=lambda section: section.partition("\n")[0])
def test_each_line_gets_the_answer_of_its_heading(coding, section):
    heading, *lines = section.strip().splitlines()
    answers = decide(coding, *(line.replace("⏎", "\n") for line in lines))
    wrong = [
        f"{line}  <-  {answer['because'][-1]['text']}"
        for line, answer in zip(lines, answers, strict=True)
        if answer["decision"] != heading.partition(":")[0]
    ]
    assert not wrong, "\n".join(wrong)
