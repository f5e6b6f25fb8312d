# Types a bug into Neovim, and fixes it through the language server.

version=0.12.2
prefix=$TOOLS/nvim-$version
if [ ! -x "$prefix/bin/nvim" ]; then
	micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge "nvim=$version"
fi

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
go build -trimpath -o "$scratch/bin/" ./cmd/toolcallvet
PATH=$scratch/bin:$PATH XDG_STATE_HOME=$scratch "$prefix/bin/nvim" --headless --clean -n -l editors/neovim/test.lua
