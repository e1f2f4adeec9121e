"""What a tokenizer's ids stand for."""

import re
from contextlib import suppress
from typing import Any

# Tokens can straddle characters, so more than one character's four bytes may be needed before the text reads.
MOST_PIECES = 16

# GPT-2's way of writing each byte as a printable character.
PRINTABLE = [*range(0x21, 0x7F), *range(0xA1, 0xAD), *range(0xAE, 0x100)]
BYTE_OF = {chr(byte): byte for byte in PRINTABLE} | {
    chr(0x100 + place): byte for place, byte in enumerate(byte for byte in range(0x100) if byte not in PRINTABLE)
}


def token_bytes(tokenizer: Any, ids: list[int]) -> list[bytes]:
    """As Tokenizer::bytes_of. A model's table may have more rows than its tokenizer has tokens, and those are empty."""
    backend = getattr(tokenizer, "backend_tokenizer", None)
    is_byte_level = backend is not None and "ByteLevel" in f"{backend.pre_tokenizer}{backend.decoder}"

    def spelled(id_: int) -> bytes:
        token = None
        with suppress(LookupError):
            token = tokenizer.convert_ids_to_tokens(id_)
        if token is None:
            return b""
        if is_byte_level and id_ not in tokenizer.added_tokens_decoder and all(one in BYTE_OF for one in token):
            return bytes(BYTE_OF[one] for one in token)
        if one_byte := re.fullmatch("<0x([0-9A-F]{2})>", token):
            return bytes.fromhex(one_byte[1])
        return str(token).replace("▁", " ").encode()

    return [spelled(id_) for id_ in ids]


def token_names(tokenizer: Any, ids: list[int]) -> list[str]:
    """A name for each token. Those that hold only some of a character's bytes are "猫 1/3", "猫 2/3" and so on."""
    pieces = token_bytes(tokenizer, ids)
    names: list[str] = []
    while len(names) < len(pieces):
        rest = pieces[len(names) :][:MOST_PIECES]
        for count in range(1, len(rest) + 1):
            text = b"".join(rest[:count]).decode(errors="replace")
            if "\ufffd" not in text:
                text = text.strip() or "_"
                names += [text] if count == 1 else [f"{text} {piece + 1}/{count}" for piece in range(count)]
                break
        else:
            names.append(rest[0].hex(" ").upper())
    return names
