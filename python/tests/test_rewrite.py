import limeric


def test_chat_messages_are_a_context(resolver):
    chat = [{"role": "user", "content": "Who was Marie Curie?"}, {"role": "assistant", "content": "A chemist."}]
    assert resolver.rewrite("Where did she work?", context=chat).rewritten == "Where did Marie Curie work?"


def test_turns_come_back(resolver):
    turns = [{"speaker": "Ana", "text": "Zoë rang."}, {"text": "Is she late?"}]
    result = resolver.rewrite({"turns": turns}, min_confidence=0)
    assert result.rewritten_turns == [limeric.Turn("Ana", "Zoë rang."), limeric.Turn(None, "Is Zoë late?")]


def test_chunks_count_code_points(resolver):
    result = resolver.rewrite("Zoë rang.\n\nShe is late.", chunk_size=12, min_confidence=0)
    assert result.chunks == [limeric.Chunk(0, 9, "Zoë rang."), limeric.Chunk(11, 23, "Zoë is late.")]


def test_a_redaction_shows_no_name_and_is_undone(resolver):
    text = "Zoë Haddad lost her key. Haddad is late."
    result = resolver.rewrite(text, redact="person", redaction_table=True, min_confidence=0)
    assert result.rewritten == "PERSON_1 lost PERSON_1's key. PERSON_1 is late."
    assert "Haddad" not in repr(result)
    assert result.redaction_table.restore(result.rewritten) == text
    assert result.redaction_table.restore(r"Ask Person\_1, not PERSON_12.") == "Ask Zoë Haddad, not PERSON_12."
    assert resolver.rewrite(text, redact=["person"]).redaction_table is None
