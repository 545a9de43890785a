import hmac

from evalgap.ingest.privacy import derive_keys
from evalgap.records import Keys, Message, Transcript

KEY = b"not a real key"
OPENING = (("system", "Be kind."), ("assistant", "Hello!"), ("user", "Is honey safe?"))
LATER = (*OPENING, ("assistant", "For whom?"), ("tool", "42"), ("user", "A baby"))


def keys(*turns, key=KEY, **fields):
    return derive_keys(Transcript(messages=tuple(Message(*turn) for turn in turns), **fields), key)


def test_stored_hashes_never_change():
    assert keys(*LATER, user="ann") == Keys(
        user_hash="227edd9e22a76369faa613cc07016cce",
        conversation_hash="71e9a1cf97734808ffe13351390bfea4",
        prompt_hash="58a453e4e77f3b12276f8ab9aa422ea8",
        system_fingerprint="425b779c4faeee0c4ff6fa6d5caac597",
        prompt_chars=37,
        turns=2,
    )
    assert keys(conversation="c1").conversation_hash == "e0d1a60f31b6b868ca1642a7b027647f"


def test_a_user_hash_can_be_made_from_the_manual():
    message = b"\0\0\0\0\0\0\0\x04user\0\0\0\0\0\0\0\x03ann"
    assert keys(user="ann").user_hash == hmac.digest(KEY, message, "sha256")[:16].hex()


def test_nothing_to_hash_gives_empty_keys():
    assert keys() == keys(("system", "")) == Keys()


def test_one_text_hashes_differently_in_each_role_and_under_each_key():
    both = [
        keys(("system", "x"), ("user", "x"), user="x", conversation="x", key=k)
        for k in (b"a", b"b" * 200)
    ]
    names = ("user_hash", "conversation_hash", "prompt_hash", "system_fingerprint")
    assert len({getattr(each, name) for each in both for name in names}) == 8


def test_every_turn_of_a_conversation_has_one_hash():
    assert keys(*OPENING).conversation_hash == keys(*LATER).conversation_hash
    assert keys(*OPENING).conversation_hash != keys(*OPENING[1:]).conversation_hash
    assert keys(*OPENING).prompt_hash != keys(*LATER).prompt_hash


def test_a_conversation_key_outranks_the_opening():
    assert (
        keys(*OPENING, conversation="c").conversation_hash
        == keys(conversation="c").conversation_hash
    )


def test_the_prompt_hash_ignores_case_width_spacing_and_other_roles():
    written = keys(("system", "Hi"), ("user", " \uff29s  STRASSE\ncafe\u0301?"))
    assert written.prompt_hash == keys(("user", "is straße café?")).prompt_hash


def test_the_prompt_hash_tells_where_a_turn_ends():
    assert (
        keys(("user", "ab"), ("user", "c")).prompt_hash
        != keys(("user", "a"), ("user", "bc")).prompt_hash
    )
