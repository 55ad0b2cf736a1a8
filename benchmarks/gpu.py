"""Written answers on a GPU, against plain `generate`, with random weights in Qwen2.5-7B's shape.

    python benchmarks/gpu.py [--device cuda] [--narrow N]

Nothing is downloaded: the tokenizer is trained on the synthetic charts that it then reads. It needs the
`local` extra, 15 GB of disk and a GPU of 24 GB. `--narrow 16 --device cpu` only shows that it runs.
"""

import argparse
import json
from functools import partial
from importlib.resources import files
from tempfile import TemporaryDirectory

import torch
from scoring import in_own_process
from tokenizers import Tokenizer, decoders, models, pre_tokenizers, trainers
from transformers import AutoModelForCausalLM, Qwen2Config, TokenizersBackend
from writing import generate, note_requests, twinchart

CHAT = (
    "{% for m in messages %}<|im_start|>{{ m.role }}\n{{ m.content }}<|im_end|>\n{% endfor %}"
    "<|im_start|>assistant{{ '\n' }}"
)
NOTE_CHARACTERS = 4000


def synthetic_notes(count: int) -> list[str]:
    lines = files("twinchart.synthetic").joinpath("tumor-board.jsonl").read_text("utf-8").splitlines()
    text = "\n".join(part for line in lines for part in json.loads(line).get("sections", {}).values())
    return [text[at * NOTE_CHARACTERS : (at + 1) * NOTE_CHARACTERS] for at in range(count)]


def save_random_model(folder: str, notes: list[str], device: str, narrow: int) -> None:
    vocabulary = Tokenizer(models.BPE())
    vocabulary.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    vocabulary.decoder = decoders.ByteLevel()
    trainer = trainers.BpeTrainer(
        special_tokens=["<|im_end|>", "<|im_start|>"],
        initial_alphabet=pre_tokenizers.ByteLevel.alphabet(),
        show_progress=False,
    )
    vocabulary.train_from_iterator(notes, trainer)
    TokenizersBackend(
        tokenizer_object=vocabulary, eos_token="<|im_end|>", pad_token="<|im_end|>", chat_template=CHAT
    ).save_pretrained(folder)
    config = Qwen2Config(
        vocab_size=152_064 // narrow,
        hidden_size=3584 // narrow,
        intermediate_size=18_944 // narrow,
        num_hidden_layers=28 // narrow,
        num_attention_heads=28,
        num_key_value_heads=4,
        eos_token_id=0,
        pad_token_id=0,
    )
    torch.manual_seed(0)
    with torch.device(device):
        AutoModelForCausalLM.from_config(config, dtype=torch.bfloat16).save_pretrained(folder)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--device", default="cuda")
    parser.add_argument(
        "--narrow", type=int, choices=(1, 2, 4, 8, 16), default=1, help="divide every size by this"
    )
    options = parser.parse_args()
    if options.device.startswith("cuda") and not torch.cuda.is_available():
        print("There is no GPU here, so nothing was measured.")
        return
    notes = synthetic_notes(16)
    requests, ours = note_requests(notes), None
    with TemporaryDirectory() as folder:
        save_random_model(folder, notes, options.device, options.narrow)
        torch.cuda.empty_cache()
        for contender in (twinchart, generate):
            on_device = partial(contender, 128, device=options.device, dtype="bfloat16")
            run = in_own_process(on_device, folder, requests)
            ours = ours or run
            print(f"{contender.__name__:10} {run.seconds:7.1f} s   ratio {run.seconds / ours.seconds:5.2f}")


if __name__ == "__main__":
    main()
