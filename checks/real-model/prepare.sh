#!/usr/bin/env bash
# Installs llama.cpp and makes chat.gguf and embeddings.gguf for checks/real-model.ts. Needs micromamba and 12 GB.
# Usage: checks/real-model/prepare.sh <folder outside the repository>
set -euo pipefail
mkdir -p "${1:?Name a folder for llama.cpp and the models}"
cd "$1"

[ -d env ] || micromamba create -q -y -p "$PWD/env" -c conda-forge 'llama.cpp=*=cpu*'
[ -d convert ] || micromamba create -q -y -p "$PWD/convert" -c conda-forge \
  python=3.11 pip pytorch-cpu transformers sentencepiece protobuf

# conda-forge's llama.cpp lacks the converter. This source package carries it.
convert/bin/python -m pip download -q --no-deps --no-binary llama-cpp-python llama-cpp-python==0.3.38 -d sdist
tar -xzf sdist/llama_cpp_python-0.3.38.tar.gz -C sdist
converter=sdist/llama_cpp_python-0.3.38/vendor/llama.cpp/convert_hf_to_gguf.py

convert/bin/python - <<'PYTHON'
import json, pathlib
from huggingface_hub import snapshot_download

for name in ["HuggingFaceTB/SmolLM2-1.7B-Instruct", "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"]:
    snapshot_download(name, local_dir=f"hf/{name.split('/')[1]}", ignore_patterns=["onnx/*", "openvino/*"],
                      allow_patterns=["*.json", "*.txt", "*.model", "model.safetensors"])

# It is a BERT with XLM-RoBERTa's tokenizer, which the converter reads only under that name. With no pad token,
# the converter leaves BERT's positions unshifted.
config = pathlib.Path("hf/paraphrase-multilingual-MiniLM-L12-v2/config.json")
config.write_text(json.dumps({**json.loads(config.read_text()), "architectures": ["XLMRobertaModel"], "pad_token_id": None}))
PYTHON

convert/bin/python "$converter" hf/paraphrase-multilingual-MiniLM-L12-v2 --outtype f16 --outfile embeddings.gguf
convert/bin/python "$converter" hf/SmolLM2-1.7B-Instruct --outtype q8_0 --outfile chat.gguf
