import asyncio
import doctest
import os
import re
import sys
from pathlib import Path

import pytest

import limeric

ROOT = Path(__file__).parents[2]
PAGES = [path for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*/*.md"))] if b"```pycon" in path.read_bytes()]
TEXT = "Priya lost her key. Mr. Haddad lost his hat."
CLUSTERS = {"coref_clusters_1": ["Priya", "her"], "coref_clusters_2": ["Mr. Haddad", "his"]}


def need(module):
    """Imports an extra, which CI must have."""
    return __import__(module, fromlist=["_"]) if os.environ.get("CI") else pytest.importorskip(module)


def clusters(doc):
    return {key: [span.text for span in spans] for key, spans in doc.spans.items()}


@pytest.fixture(scope="module")
def nlp():
    nlp = need("spacy").blank("en")
    nlp.add_pipe("limeric")
    return nlp


def test_spacy_fills_the_spans(nlp):
    assert clusters(nlp(TEXT)) == CLUSTERS
    assert clusters(nlp("")) == {}


@pytest.mark.parametrize("processes", [1, 2])
def test_spacy_pipes(nlp, processes):
    docs = nlp.pipe([TEXT, "Hello."] * 100, n_process=processes, batch_size=30)
    assert [clusters(doc) for doc in docs] == [CLUSTERS, {}] * 100


def test_spacy_keeps_its_own_tokens_and_other_spans(nlp):
    doc = need("spacy.tokens").Doc(nlp.vocab, words=["Priya's", "dog", "ate", "her", "key."])
    doc.spans["mine"] = doc.spans["coref_clusters_9"] = [doc[1:2]]
    assert clusters(nlp(doc)) == {"mine": ["dog"], "coref_clusters_1": ["Priya's", "her"]}


def test_spacy_saves_and_loads_its_settings(tmp_path):
    spacy = need("spacy")
    nlp = spacy.blank("en")
    nlp.add_pipe("limeric", config={"span_cluster_prefix": "who", "singletons": True})
    nlp.to_disk(tmp_path)
    assert clusters(spacy.load(tmp_path)("Priya left.")) == {"who_1": ["Priya"]}


@pytest.fixture
def failing(monkeypatch):
    """Makes the resolver refuse the text "Fail.", as it does one past a limit."""
    encode = limeric._resolver.encode
    wrong = {"text": "Fail.", "options": {"scheme": "none"}}
    monkeypatch.setattr("limeric._resolver.encode", lambda d, shared: encode(wrong if d == "Fail." else d, shared))


@pytest.mark.parametrize("made", ["before the handler", "after the handler", "from disk"])
def test_spacy_gives_a_failure_to_the_error_handler(failing, made, tmp_path):
    spacy, failures = need("spacy"), []
    nlp = spacy.blank("en")
    if made != "after the handler":
        nlp.add_pipe("limeric", name="coref")
        with pytest.raises(limeric.LimericError, match="scheme"):
            list(nlp.pipe([TEXT, "Fail."]))
    if made == "from disk":
        nlp.to_disk(tmp_path)
        nlp = spacy.load(tmp_path)
    nlp.set_error_handler(lambda name, _, docs, error: failures.append((name, [d.text for d in docs], error.code)))
    if made == "after the handler":
        nlp.add_pipe("limeric", name="coref")

    assert [clusters(doc) for doc in nlp.pipe([TEXT, "Fail.", TEXT])] == [CLUSTERS] * 2
    assert clusters(nlp("Fail.")) == {}
    assert failures == [("coref", ["Fail."], "invalid_option")] * 2


def test_langchain_rewrites_a_text_with_half_a_character():
    document = need("langchain_core.documents").Document
    texts = ["Priya lost her key.", "\ud83d\ude00 \udc80\n\nPriya lost her key.\n\n\ud83d"]
    rewritten = need("limeric.langchain").PronounRewriter().transform_documents([document(text) for text in texts])
    assert [d.page_content for d in rewritten] == [text.replace("her", "Priya's") for text in texts]


def test_langchain_keeps_a_document_that_fails_and_goes_on(failing):
    document = need("langchain_core.documents").Document
    documents = [document("Fail.", id="a", metadata={"page": 3}), document("Priya lost her key.")]
    with pytest.warns(RuntimeWarning, match="document a is not rewritten"):
        failed, done = need("limeric.langchain").PronounRewriter().transform_documents(documents)
    assert (failed.page_content, failed.metadata["page"]) == ("Fail.", 3)
    assert "scheme" in failed.metadata["limeric_error"]
    assert (done.page_content, done.metadata) == ("Priya lost Priya's key.", {})


def test_langchain_chunks_stand_alone():
    document = need("langchain_core.documents").Document
    splitter = need("langchain_text_splitters").CharacterTextSplitter(chunk_size=30, chunk_overlap=0)
    rewriter = need("limeric.langchain").PronounRewriter(once_per="paragraph")
    original = document("Priya Nair repairs violins.\n\nShe lost her key.", id="a", metadata={"page": 3})

    rewritten = rewriter.transform_documents([original])
    chunks = splitter.transform_documents(rewritten)
    assert (chunks[1].page_content, chunks[1].metadata) == ("Priya Nair lost her key.", {"page": 3})
    assert rewritten[0].id == "a"
    assert original.page_content.endswith("She lost her key.")
    assert asyncio.run(rewriter.atransform_documents([original])) == rewritten


def test_langchain_splitter_names_each_chunks_entities():
    document = need("langchain_core.documents").Document
    splitter = need("limeric.langchain").CoreferenceTextSplitter(chunk_size=45, min_confidence=0)
    text = "Priya Nair repairs violins in Leeds.\n\nShe lost her key."
    first, second = splitter.split_documents([document(text, metadata={"page": 3, "entities": "mine"})])
    assert first.metadata["entities"] == ["Priya Nair", "Leeds"]
    assert second.page_content == "Priya Nair lost her key."
    assert second.metadata == {"page": 3, "input_entities": "mine", "start_index": 38, "entities": ["Priya Nair"]}
    assert splitter.split_text(text) == [d.page_content for d in splitter.create_documents([text, " "])]


def test_langchain_splitter_cuts_a_document_that_fails(failing):
    with pytest.warns(RuntimeWarning):
        chunks = need("limeric.langchain").CoreferenceTextSplitter(chunk_size=3).create_documents(["Fail."])
    assert [(d.page_content, "limeric_error" in d.metadata) for d in chunks] == [("Fai", True), ("l.", True)]


def test_langchain_does_not_redact():
    with pytest.raises(TypeError, match="metadata"):
        need("limeric.langchain").PronounRewriter(redact="person")


@pytest.fixture(scope="module")
def spark():
    sql = need("pyspark.sql")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYSPARK_PYTHON", sys.executable)
        patch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
        builder = sql.SparkSession.builder.master("local[2]").config("spark.ui.enabled", "false")
        with builder.config("spark.driver.host", "127.0.0.1").getOrCreate() as session:
            yield session


def test_spark_gives_a_bad_row_an_error_and_goes_on(spark):
    functions = need("limeric.spark")
    frame = spark.createDataFrame([(n, None if n == 7 else TEXT) for n in range(40)], "n int, text string")
    hints = {"entities": [{"id": 41, "aliases": ["Priya"]}]}
    found = functions.resolve("text", hints=hints, spans=True).alias("found")
    rows = frame.select("n", found, functions.rewrite(frame.text).alias("new")).collect()

    assert [row.n for row in rows if row.found.error or row.new.error] == [7]
    assert (rows[7].found.entities, rows[7].found.error.code, rows[7].new.rewritten) == (None, "malformed", None)
    priya = rows[39].found.entities[0]
    assert (priya.hint_id, [m.text for m in priya.mentions]) == ("41", ["Priya", "her"])
    assert priya.mentions[0].name_span.asDict() == {"start": 0, "end": 5}
    assert rows[0].new.rewritten == "Priya lost Priya's key. Mr. Haddad lost Mr. Haddad's hat."
    assert rows[0].new.edits[0].replacement == "Priya's"


@pytest.mark.parametrize("name", ["resolve", "rewrite"])
def test_spark_resolves_once_under_a_filter(spark, name, capsys):
    frame = spark.createDataFrame([(TEXT,)], "text string")
    frame = frame.withColumn("found", getattr(need("limeric.spark"), name)("text", explain=True))
    frame = frame.where("found.error is null")
    frame.explain()
    assert capsys.readouterr().out.count(f"limeric_{name}(") == 1
    her = next(d for d in frame.first().found.decisions if d.text == "her")
    assert (her.move, her.rivals[0].name, her.rivals[0].latest.end) == ("reduce", "Priya", 5)


def test_spark_gives_profiles_and_the_network_on_request(spark):
    frame = spark.createDataFrame([("Priya thanked Mr. Haddad.",)], "text string")
    column = need("limeric.spark").resolve("text", singletons=True, profiles=True, network=True)
    found = frame.select(column).first()[0]
    words = [tuple(word) for e in found.entities for word in e.profile]
    assert words == [("agent", "thank", 1), ("patient", "thank", 1)]
    assert [tuple(edge) for edge in found.network] == [(0, 1, 0, 1), (1, 0, 0, 1)]


def test_spark_keeps_one_resolver_in_each_worker(spark):
    @need("pyspark.sql.functions").udf("array<int>", useArrow=False)
    def processes(_):
        from limeric.spark import _resolver

        return [os.getpid(), _resolver("fast")._worker._process.pid, _resolver.cache_info().hits]

    frame = spark.range(40, numPartitions=2).selectExpr("cast(id as string) text")
    seen = [row[0] for row in frame.select(processes(need("limeric.spark").resolve("text"))).collect()]
    assert len({worker for worker, _, _ in seen}) == len({(worker, child) for worker, child, _ in seen})
    assert len({child for _, child, _ in seen}) <= 2
    assert max(hits for _, _, hits in seen) >= 39, "the function and this probe use the same resolver"


@pytest.mark.parametrize("page", PAGES, ids=lambda path: path.name)
def test_the_examples_of_the_manual(page, request):
    text = page.read_text(encoding="utf-8")
    examples = "\n".join(re.findall(r"^```pycon\n(.*?)^```$", text, re.DOTALL | re.MULTILINE))
    for module in re.findall(r"^>>> (?:from|import) ([\w.]+)", examples, re.MULTILINE):
        need(module)
    names = {"spark": request.getfixturevalue("spark")} if "spark." in examples else {}
    test = doctest.DocTestParser().get_doctest(examples, names, page.name, None, None)
    assert doctest.DocTestRunner().run(test).failed == 0
