"""The installed package. tests/browser/notebook.test.js runs this, and then opens the pages that it leaves."""

import copy
import json
import os
import subprocess
import sys
import unittest
from pathlib import Path

import dikkat
import numpy as np
import sentencepiece
import torch
import torch.nn.functional as F
import transformers as hf
from tokenizers.pre_tokenizers import ByteLevel
from torch import nn

TINY = Path(os.environ["DIKKAT_MODELS"], "tiny")
hf.logging.set_verbosity_error()
hf.logging.disable_progress_bar()


def loaded(name, kind=hf.AutoModelForCausalLM, **options):
    return kind.from_pretrained(TINY / name, **{"dtype": torch.float32} | options), hf.AutoTokenizer.from_pretrained(
        TINY / name
    )


class Show(unittest.TestCase):
    def test_each_architecture_leaves_a_page(self):
        for name in ("gpt2", "neox", "llama", "qwen3"):
            dikkat.show(*loaded(name), "the cat sat on the 猫").save(f"{name}.html")
        for name in ("bert", "distilbert", "roberta"):
            dikkat.show(*loaded(name, hf.AutoModelForMaskedLM), "the [MASK] sat").save(f"{name}.html")
        dikkat.show(*loaded("bert-plain", hf.AutoModel), "the cat sat").save("bert-plain.html")
        dikkat.show(*loaded("t5", hf.AutoModelForSeq2SeqLM), "the cat sat").save("t5.html")

    def test_the_model_stays_as_it_was(self):
        model, tokenizer = loaded("llama", dtype=torch.bfloat16)
        model.train().requires_grad_(False).lm_head.eval()
        modes, state = [module.training for module in model.modules()], torch.get_rng_state()
        with torch.inference_mode():
            self.assertNotIsInstance(dikkat.show(model, tokenizer, "the cat"), dikkat.Capture)
        self.assertEqual([module.training for module in model.modules()], modes)
        self.assertEqual(model.config._attn_implementation, "sdpa")
        self.assertTrue(torch.equal(state, torch.get_rng_state()))
        self.assertFalse(any(module._forward_hooks or module._forward_pre_hooks for module in model.modules()))
        dikkat.show(model.requires_grad_(), tokenizer, "the cat")
        self.assertTrue(all(weight.grad is None for weight in model.parameters()))

    def test_what_it_cannot_draw_falls_back_and_says_so(self):
        _, tokenizer = loaded("gpt2")
        sizes = {"vocab_size": len(tokenizer), "hidden_size": 16, "num_hidden_layers": 2, "num_attention_heads": 2}
        with self.assertWarnsRegex(UserWarning, "only the attention weights.*'opt'"):
            dikkat.show(hf.OPTForCausalLM(hf.OPTConfig(ffn_dim=8, **sizes)), tokenizer, "the cat sat").save("opt.html")
        with self.assertWarnsRegex(UserWarning, "not the softmax of the usual scores"):
            dikkat.show(*loaded("gpt2", scale_attn_weights=False), "the cat sat")

    def test_errors_say_what_to_pass(self):
        model, tokenizer = loaded("gpt2")
        for arguments, cause in [
            ((model, tokenizer, ""), "0 tokens"),
            ((model, tokenizer, "7" * 321), "321 tokens. Pass one of 1 to 320"),
            ((model, tokenizer, ["a", "b"]), "one text"),
            ((nn.Linear(2, 2), tokenizer, "a"), "dikkat.watch"),
        ]:
            with self.assertRaisesRegex((TypeError, ValueError), cause):
                dikkat.show(*arguments)


class Capture(unittest.TestCase):
    def test_a_character_of_several_tokens_names_each(self):
        vocabulary = {token: i for i, token in enumerate([*sorted(ByteLevel.alphabet()), "<|endoftext|>"])}
        model = hf.GPT2Model(hf.GPT2Config(vocab_size=257, n_embd=8, n_layer=2, n_head=2))
        dikkat.capture(model, hf.GPT2Tokenizer(vocab=vocabulary, merges=[]), "a 猫").save("bytes.safetensors")
        values = self.read("bytes", "decoder")
        self.assertEqual(
            (values["shown_kind"], values["queries"]), ("decoder", ["a", "_", "猫 1/3", "猫 2/3", "猫 3/3"])
        )

    def test_a_multilingual_translator_reads_a_target_as_in_training(self):
        sentences = iter(["the cat sleeps", "kedi uyuyor"])
        sentencepiece.SentencePieceTrainer.train(
            sentence_iterator=sentences, model_prefix="words", model_type="word", vocab_size=8, minloglevel=2
        )
        pieces = ["<s>", "<pad>", "</s>", "<unk>", "▁the", "▁cat", "▁sleeps", "▁kedi", "▁uyuyor"]
        Path("words.json").write_text(json.dumps({piece: i for i, piece in enumerate(pieces)}))
        tokenizer = hf.M2M100Tokenizer("words.json", "words.model")
        sizes = {"layers": 1, "attention_heads": 2, "ffn_dim": 8}
        sides = {f"{side}_{name}": size for side in ("encoder", "decoder") for name, size in sizes.items()}
        model = hf.M2M100ForConditionalGeneration(hf.M2M100Config(vocab_size=109, d_model=8, **sides)).eval()
        with self.assertRaisesRegex(ValueError, "tgt_lang"):
            dikkat.capture(model, tokenizer, "the cat sleeps")

        tokenizer.tgt_lang = "tr"
        dikkat.capture(model, tokenizer, "the cat sleeps", target="kedi uyuyor").save("given.safetensors")
        dikkat.capture(model, tokenizer, "the cat sleeps").save("written.safetensors")
        values = self.read("given", "cross")
        self.assertEqual(values["queries"], ["</s>", "__tr__", "kedi", "uyuyor"])
        self.assertEqual(self.read("written", "cross")["queries"][1], "__tr__")
        model.set_attn_implementation("eager")
        batch = tokenizer("the cat sleeps", text_target="kedi uyuyor", return_tensors="pt")
        np.testing.assert_allclose(
            values["weights"], model(**batch, output_attentions=True).cross_attentions[0][0, 0].detach(), atol=1e-5
        )

    def read(self, name, kind):
        command = [os.environ["DIKKAT"], "run", f"#lab=model&kind={kind}", "--set", f"capture=@{name}.safetensors"]
        return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)["values"]


class Arrays(unittest.TestCase):
    def test_any_form_of_weights_gives_the_same(self):
        weights = torch.randn(2, 3, 4, 4, requires_grad=True).softmax(-1)
        for given in (weights, weights.double(), weights[None], [layer[None] for layer in weights], weights.tolist()):
            np.testing.assert_array_equal(dikkat.attention(given, "a b c d").weights["encoder"], weights.detach())
        self.assertEqual(dikkat.attention(weights[0, 0].bfloat16()).weights["encoder"].shape, (1, 1, 4, 4))
        tokens = ["</script><img src=x onerror=window.broken=1>", '"&amp;', "/* packs */", "**猫**"]
        dikkat.attention(weights, tokens, lang="tr").save("tokens.html")

    def test_errors_say_what_to_pass(self):
        even = np.full((2, 3, 3), 1 / 3)
        for call, cause in [
            (lambda: dikkat.attention(even[0, 0]), "Pass n × n"),
            (lambda: dikkat.attention([even[None].repeat(2, 0)] * 2), "pass one sample"),
            (lambda: dikkat.attention(even - 1), "what softmax gave"),
            (lambda: dikkat.attention(even * np.nan), "what softmax gave"),
            (lambda: dikkat.attention(even, ["a"]), "tokens has 1 items.*3 rows"),
            (lambda: dikkat.attention(None), "output_attentions=True"),
            (lambda: dikkat.attention("weights"), "must be a tensor"),
            (lambda: dikkat.attention(np.zeros((40, 512, 512))), "fewer tokens"),
            (lambda: dikkat.attention(even, lang="fr"), "en, tr, zh"),
            (lambda: dikkat.lab("self_attention"), "Did you mean 'self-attention'"),
            (lambda: dikkat.lab("self-attention", embedding=even[0]), "Did you mean 'embeddings'"),
            (lambda: dikkat.lab("self-attention", embeddings=even), "pass one sample"),
            (lambda: dikkat.lab("self-attention", embeddings=even[0], tokens="a b"), "3 × 3, but tokens is 2"),
            (lambda: dikkat.lab("self-attention", embeddings=even[0], heads=2), "does not divide"),
            (lambda: dikkat.lab("self-attention", embeddings=np.zeros((600, 2))), "the most is 512"),
            (lambda: dikkat.lab("self-attention", mask="future"), "causal"),
        ]:
            with self.assertRaisesRegex(ValueError, cause):
                call()

    def test_a_lab_needs_only_numpy_and_carries_only_its_parts(self):
        script = """
import sys
sys.modules["torch"] = sys.modules["transformers"] = None
import dikkat, numpy
dikkat.lab("self-attention", embeddings=numpy.arange(12).reshape(1, 3, 4) / 10, heads=2).save("lab.html")
dikkat.lab("gpt").save("gpt-lab.html")"""
        subprocess.run([sys.executable, "-c", script], check=True)
        self.assertLess(Path("lab.html").stat().st_size, 2_000_000)


class Head(nn.Module):
    """`way` is how it attends."""

    def __init__(self, way):
        super().__init__()
        self.way, self.q, self.k = way, nn.Linear(8, 4), nn.Linear(8, 4)

    def forward(self, x):
        q, k = self.q(x), self.k(x)
        scores = q @ k.mT / 2 + torch.full((5, 5), -torch.inf).triu(1)
        self.weights = scores.softmax(-1).detach()
        if self.way == "fused":
            return F.scaled_dot_product_attention(q, k, x, is_causal=True, dropout_p=0.5)
        if self.way == "exp":
            return torch.einsum("bqk,bkd->bqd", scores.exp() / scores.exp().sum(-1, keepdim=True), x)
        return F.dropout(scores.softmax(-1), 0.5) @ x


class Student(nn.Module):
    def __init__(self):
        super().__init__()
        self.heads = nn.ModuleList(Head(way) for way in ("fused", "exp", "softmax"))
        self.library = nn.MultiheadAttention(8, 2, dropout=0.5, batch_first=True)
        self.end = nn.Sequential(nn.BatchNorm1d(5), nn.ReLU(inplace=True), nn.Linear(8, 3), nn.Softmax(-1))

    def forward(self, x):
        self.mixed = sum(head(x) for head in self.heads)
        return self.end(self.library(self.mixed, self.mixed, self.mixed, need_weights=False)[0])


class Watch(unittest.TestCase):
    def test_it_sees_each_way_to_attend_and_changes_nothing(self):
        module, x = Student(), torch.randn(2, 5, 8)
        twin = copy.deepcopy(module)
        torch.manual_seed(1)
        plain, state = twin(x), torch.get_rng_state()
        torch.manual_seed(1)
        with dikkat.watch(module, "a b c d e") as seen:
            watched = module(x)
        self.assertTrue(torch.equal(watched, plain) and torch.equal(state, torch.get_rng_state()))
        torch.testing.assert_close(module.state_dict(), twin.state_dict(), rtol=0, atol=0)
        self.assertTrue(all(weight.grad is None for weight in module.parameters()))
        self.assertFalse(any(one._forward_hooks or one._forward_pre_hooks for one in module.modules()))
        self.assertTrue(all(layer.gradient > 0 for layer in seen.layers))
        watched[0, 0, 0].backward()

        self.assertEqual(list(seen.attention), ["heads", "library"])
        np.testing.assert_allclose(seen.attention["heads"], [head.weights[0] for head in module.heads], atol=1e-6)
        own = module.library.eval()(*[module.mixed] * 3, average_attn_weights=False)[1]
        np.testing.assert_allclose(seen.attention["library"], own[0].detach(), atol=1e-6)
        seen.save("watch.html")

    def test_signal_and_gradient_are_those_of_the_callers_own_pass(self):
        module, x = nn.Sequential(nn.Linear(4, 6), nn.Tanh(), nn.Linear(6, 1)), torch.randn(7, 4)
        with dikkat.watch(module) as seen:
            module(x).square().sum().backward()
        hidden = module[:2](x)
        [gradient] = torch.autograd.grad(module[2](hidden).square().sum(), hidden)
        self.assertAlmostEqual(seen.layers[1].spread, hidden.std(correction=0).item(), 5)
        self.assertAlmostEqual(seen.layers[1].gradient, gradient.square().mean().sqrt().item(), 5)
        self.assertIn("your backward pass", seen._repr_html_())

    def test_a_softmax_over_the_wrong_dimension_is_named(self):
        class Mistaken(nn.Module):
            def forward(self, x):
                return (x @ x.T).softmax(0) @ x

        x = torch.arange(8.0).reshape(4, 2) / 4
        with dikkat.watch(module := Mistaken(), "a b c d") as seen:
            module(x)
        self.assertIn("softmax over the last dimension", seen._repr_html_())
        with self.assertWarnsRegex(UserWarning, "dim=-1"):
            dikkat.attention((x @ x.T).softmax(0))

    def test_a_whole_transformer_without_gradients(self):
        module = nn.Transformer(8, 2, 2, 2, 16, batch_first=True).eval()
        inputs = {
            "src": torch.randn(1, 4, 8),
            "tgt": torch.randn(1, 4, 8),
            "tgt_mask": module.generate_square_subsequent_mask(4),
        }
        with torch.no_grad():
            with dikkat.watch(module) as seen:
                watched = module(**inputs)
            torch.testing.assert_close(watched, module(**inputs))
        self.assertEqual(
            {kind: one.shape for kind, one in seen._capture.weights.items()},
            dict.fromkeys(("encoder", "decoder", "cross"), (2, 2, 4, 4)),
        )
        self.assertIn("There is no gradient", seen._repr_html_())


if __name__ == "__main__":
    unittest.main()
