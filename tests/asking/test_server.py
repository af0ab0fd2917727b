"""The route to a server, against a mock on loopback."""

import pytest
from chat_model import chat_server, completion, prompt_of

import cpa
from cpa.asking.server import Server

pytestmark = pytest.mark.slow  # the client takes a second to load
KEY = "sk-zqsecret"


def echo(request):
    return completion(prompt_of(request).upper())


def send(url, prompts=("a",)):
    with Server(url, "m").exchange(prompts) as exchange:
        return exchange


def test_replies_come_in_the_order_of_the_prompts():
    with chat_server(echo) as (url, requests):
        exchange = send(url, "abcdefg")
    assert "".join(reply.text for reply in exchange.replies) == "ABCDEFG"
    assert exchange.failure is None and all(reply.is_whole for reply in exchange.replies)
    assert {(r["path"], r["body"]["model"]) for r in requests} == {("/v1/chat/completions", "m")}


def test_only_our_own_variable_gives_the_key(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    monkeypatch.setenv("OPENAI_ADMIN_KEY", KEY)
    monkeypatch.setenv("OPENAI_ORG_ID", KEY)
    monkeypatch.setenv("OPENAI_PROJECT_ID", KEY)
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", f"X-Token: {KEY}\nAuthorization: Bearer {KEY}")
    monkeypatch.delenv("CPA_API_KEY", raising=False)
    with chat_server(echo) as (url, requests):
        send(url)
        monkeypatch.setenv("CPA_API_KEY", f" {KEY}\n")
        send(url)
    assert KEY not in str(requests[0])
    assert [value for value in requests[1]["headers"].values() if KEY in value] == [f"Bearer {KEY}"]


@pytest.mark.parametrize(
    ("response", "attempts", "message"),
    [
        ((401, {"error": {"message": f"bad key {KEY}"}}), 1, r"bad key [key]). Put a valid key"),
        ((404, "<html>Not found</html>"), 1, "Check --model"),
        ((400, {"error": {"message": "too many tokens"}}), 1, "lower --batch"),
        ((307, ""), 1, "status 307"),
        ((429, {"error": {"message": "slow down"}}), 4, "quota"),
        ((503, {"error": "loading"}), 4, "(loading)"),
        ((200, "<html>Sign in</html>"), 1, "no chat reply"),
        ((200, {"choices": []}), 1, "no chat reply"),
        ((200, {"error": "oops"}), 1, "no chat reply"),
        (completion(["not", "text"]), 1, "no chat reply"),
    ],
)
def test_a_failure_is_explained_and_never_shows_the_key(monkeypatch, response, attempts, message):
    monkeypatch.setenv("CPA_API_KEY", KEY)
    with chat_server(lambda request: response) as (url, requests):
        exchange = send(url)
    assert (exchange.replies, len(requests)) == ([], attempts)
    assert message in str(exchange.failure) and KEY not in str(exchange.failure)


def test_a_server_that_hangs_up_is_named(monkeypatch):
    monkeypatch.setattr("cpa.asking.server._RETRIES", 0)
    with chat_server(lambda request: None) as (url, _):
        assert "no answer came from 127.0.0.1:" in str(send(url).failure)


def test_a_busy_server_is_tried_again():
    responses = [(429, {}), (500, {}), completion("fine")]
    with chat_server(lambda request: responses.pop(0)) as (url, _):
        assert send(url).replies[0].text == "fine"


def test_a_model_that_refuses_a_temperature_is_asked_without():
    def respond(request):
        if "temperature" in request["body"]:
            return 400, {"error": {"message": "unsupported", "param": "temperature"}}
        return completion("fine")

    with chat_server(respond) as (url, _):
        assert send(url).replies[0].text == "fine"


def test_after_a_failure_no_more_is_sent():
    with chat_server(lambda request: (401, {})) as (url, requests):
        send(url, "abcdefghij")
    assert len(requests) <= 3


def test_an_interrupted_run_resumes_and_a_finished_one_leaves_nothing():
    with chat_server(echo) as (url, requests):
        with pytest.raises(KeyboardInterrupt), Server(url, "m").exchange("ab"):
            raise KeyboardInterrupt
        assert [reply.text for reply in send(url, "ab").replies] == ["A", "B"]
        assert len(requests) == 2
        send(url, "ab")
    assert len(requests) == 4


@pytest.mark.parametrize(
    "url",
    [
        "localhost:8080",
        "ftp://localhost",
        "http://",
        "http://localhost:port",
        f"http://me:{KEY}@localhost",
    ],
)
def test_a_bad_address_is_refused_without_being_quoted(url):
    with pytest.raises(cpa.CpaError, match="--url") as raised:
        Server(url, "m")
    assert KEY not in str(raised.value)
