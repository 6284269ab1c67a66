"""Downloads a small Llama-style model from Hugging Face, and writes it as 8-bit GGUF: `convert.py REPOSITORY FILE`."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import gguf
import numpy as np
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray

Json = dict[str, Any]
Tensor = NDArray[np.float32]


def read_tensors(path: str) -> Iterator[tuple[str, Tensor]]:
    """Reads a safetensors file of bfloat16, which NumPy has no type for."""
    content = np.memmap(path, dtype=np.uint8, mode="r")
    data_start = 8 + int.from_bytes(content[:8].tobytes(), "little")
    header: Json = json.loads(content[8:data_start].tobytes())
    header.pop("__metadata__", None)
    for name, entry in header.items():
        if entry["dtype"] != "BF16":
            raise ValueError(f"{name} is {entry['dtype']}, but only BF16 is read")
        first, last = (data_start + offset for offset in entry["data_offsets"])
        upper_halves = np.frombuffer(content[first:last], dtype=np.uint16).astype(np.uint32)
        yield name, (upper_halves << 16).view(np.float32).reshape(entry["shape"])


def interleave_halves(weights: Tensor, heads: int) -> Tensor:
    """Hugging Face keeps each head's rotary pairs in two halves, and llama.cpp side by side."""
    return weights.reshape(heads, 2, -1, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)


def write_shape(writer: gguf.GGUFWriter, config: Json) -> None:
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_rope_dimension_count(config["hidden_size"] // config["num_attention_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])


def write_tokenizer(writer: gguf.GGUFWriter, tokenizer: Json, config: Json) -> None:
    ids: dict[str, int] = tokenizer["model"]["vocab"]
    tokens = sorted(ids, key=ids.__getitem__)
    controls = {token["content"] for token in tokenizer["added_tokens"]}
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([gguf.TokenType.CONTROL if token in controls else gguf.TokenType.NORMAL for token in tokens])
    writer.add_token_merges(tokenizer["model"]["merges"])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)


def write_weights(writer: gguf.GGUFWriter, path: str, config: Json) -> None:
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    rotary_heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    eight_bit = gguf.GGMLQuantizationType.Q8_0
    for source_name, weights in read_tensors(path):
        name = names.get_name(source_name, try_suffixes=[".weight"])
        if heads := rotary_heads.get(source_name.split(".")[-2]):
            weights = interleave_halves(weights, heads)
        if weights.ndim == 1:
            writer.add_tensor(name, weights)
        else:
            writer.add_tensor(name, gguf.quantize(weights, eight_bit), raw_dtype=eight_bit)


def convert(repository: str, target: str) -> None:
    def read_json(name: str) -> Json:
        return json.loads(Path(hf_hub_download(repository, name)).read_text(encoding="utf-8"))

    config = read_json("config.json")
    writer = gguf.GGUFWriter(target, "llama")
    write_shape(writer, config)
    write_tokenizer(writer, read_json("tokenizer.json"), config)
    write_weights(writer, hf_hub_download(repository, "model.safetensors"), config)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


if __name__ == "__main__":
    convert(*sys.argv[1:])
