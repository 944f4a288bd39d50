"""`cyoa export --chat`."""

import json
from pathlib import Path

import pytest

from tests.support.commands import play, reader, refusal
from tests.support.stand_in import KEY, calls, choose, cyoa

pytestmark = pytest.mark.usefixtures("home")


def export(*words):
    result = cyoa("export", *words, "--chat", "chats.jsonl")
    assert result.code == 0, result.err
    return [json.loads(line) for line in Path("chats.jsonl").read_bytes().splitlines()]


def made(chat):
    functions = [call["function"] for each in chat["messages"] for call in each.get("tool_calls", ())]
    return [(function["name"], json.loads(function["arguments"])) for function in functions]


def test_a_baselines_run_reads_as_a_models_requests_do(whole, stand_in):
    stand_in.actor.file_calls, stand_in.actor.scripts = False, {}
    script = str(whole.folder.files / "battle-script.py")
    stand_in.play(stand_in.tier("ollama:small"), "--script", script, turns=4)
    sent = stand_in.service.last_body
    [chat] = export("whole")
    assert chat["tools"] == sent["tools"]
    asked = [[(m["role"], m["content"] or "") for m in each["messages"][:8]] for each in (chat, sent)]
    assert asked[0] == asked[1]
    turns = [record for record in whole.records() if record.shown]
    assert [(each["action"], each.get("then", [])) for _, each in made(chat)] == [
        (record.outcome.action, list(record.then)) for record in turns
    ]
    assert (chat["outcome"], chat["reward"], chat["player"]) == ("solved", 3, "walkthrough")


@pytest.mark.acceptance
def test_a_models_chapters_have_its_files_and_neither_its_mistakes_nor_a_key(stand_in):
    note = "write_file", {"path": "/notes/a.md", "content": f"Pokémon {KEY}"}
    stand_in.actor.canned[2] = [calls(choose("fly:Moon")), calls(note)]
    stand_in.play(stand_in.tier(chapter_tokens=500), turns=6)
    chats = export("run", "run")
    heads = [each["head"].replace(KEY, "[key]") for each in stand_in.entries("chapter")]
    assert len(chats) == len(heads) > 1 and {chat["outcome"] for chat in chats} == {"unfinished"}
    assert all(c["messages"][1]["content"].startswith(h) for c, h in zip(chats, heads, strict=True))
    everything = [call for chat in chats for call in made(chat)]
    assert ("write_file", {"path": "/notes/a.md", "content": "Pokémon [key]"}) in everything
    assert [name for name, _ in everything].count("choose_action") == 6 and "Moon" not in str(everything)
    texts = [m["content"] for chat in export("run", "--calls-as-text") for m in chat["messages"][2::2]]
    inner = [json.loads(text.removeprefix("<tool_call>").removesuffix("</tool_call>")) for text in texts]
    assert [(each["name"], each["arguments"]) for each in inner] == everything


def test_only_solved_attempts_are_kept_if_asked_and_nothing_is_lost():
    play("won", "--scenario", "practice-starter")
    play("cut", "--scenario", "practice-starter", "--max-turns", 1)
    outcomes = [(chat["run"], chat["outcome"], chat["reward"] > 0) for chat in export("won", "cut")]
    assert outcomes == [("won", "solved", True), ("cut", "unfinished", False)]
    assert [chat["run"] for chat in export("won", "cut", "--solved")] == ["won"]
    before = Path("chats.jsonl").read_bytes()
    assert "leave out --solved" in refusal(cyoa("export", "cut", "--solved", "--chat", "chats.jsonl"))
    assert Path("chats.jsonl").read_bytes() == before
    assert "give --chat FILE" in refusal(cyoa("export", "won", "cut"))
    assert "inside a run" in refusal(cyoa("export", "won", "--chat", reader("cut").folder.trace().path))


@pytest.mark.acceptance
def test_datasets_loads_it_and_smollm3s_template_renders_every_call(whole, stand_in, home):
    datasets, transformers = pytest.importorskip("datasets"), pytest.importorskip("transformers")
    try:
        tokenizer = transformers.AutoTokenizer.from_pretrained("HuggingFaceTB/SmolLM3-3B")
    except OSError:
        pytest.skip("needs SmolLM3's tokenizer")
    stand_in.play(stand_in.tier(chapter_tokens=2000))
    play("greedy", "--player", "greedy", "--max-turns", 40)
    expected = [made(chat) for chat in export("whole", "run", "greedy")]
    for words in ([], ["--calls-as-text"]):
        chats = export("whole", "run", "greedy", *words)
        rows = datasets.load_dataset("json", data_files="chats.jsonl", cache_dir=home / str(len(words)))[
            "train"
        ]
        assert [[m["content"] for m in row["messages"]] for row in rows] == [
            [m["content"] for m in chat["messages"]] for chat in chats
        ]
    assert len(rows) > 4
    for row, wanted in zip(rows, expected, strict=True):
        text = tokenizer.apply_chat_template(row["messages"], tools=row["tools"], tokenize=False)
        answers = text.split("<|im_start|>assistant\n<tool_call>")[1:]
        rendered = [json.loads(answer.partition("</tool_call>")[0]) for answer in answers]
        assert [(each["name"], each["arguments"]) for each in rendered] == wanted
        assert all(message["content"].strip() in text for message in row["messages"])
        assert str(chats[0]["tools"][0]) in text
