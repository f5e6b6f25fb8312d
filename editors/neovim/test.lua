-- Drives Neovim with the configuration in docs/editors.md. From the repository's
-- root, with toolcallvet on PATH: nvim --headless --clean -l editors/neovim/test.lua

local function read(path)
  return table.concat(vim.fn.readfile(path), "\n")
end

local function buffer()
  return table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, true), "\n")
end

local function await(what, condition)
  assert(vim.wait(60000, condition), ("never saw %s in:\n%s"):format(what, buffer()))
  print("ok: " .. what .. "\n")
end

local function press(keys)
  vim.cmd("silent normal " .. vim.keycode(keys))
end

local function clean()
  return #vim.diagnostic.get(0) == 0
end

local function type_bug()
  press("gg/_, part<CR>ri/part.Index<CR>dd")
  await("the finding", function()
    return not clean()
  end)
  local finding = vim.diagnostic.get(0)[1]
  assert(finding.code == "wrongindex", vim.inspect(finding))
  vim.api.nvim_win_set_cursor(0, { finding.lnum + 1, finding.col })
end

local function choose(title)
  vim.ui.select = function(items, _, chosen)
    chosen(assert(vim.iter(items):find(function(item)
      return item.action.title:find(title)
    end)))
  end
  press("gra")
end

assert(loadstring(read("docs/editors.md"):match("```lua\n(.-)```")))()

local dir = vim.fn.tempname() .. " é"
vim.fn.mkdir(dir)
for name in vim.fs.dir("editors/testdata") do
  assert(vim.uv.fs_copyfile("editors/testdata/" .. name, dir .. "/" .. name))
end
local path = dir .. "/stream.go"
local correct = read(path)
vim.cmd.edit(vim.fn.fnameescape(path))

type_bug()
choose("[Ii]ndex$")
await("the quick fix restore the code", function()
  return buffer() == correct and clean()
end)

type_bug()
vim.cmd("silent write")
assert(read(path) == correct, "saved without the fix:\n" .. read(path))
await("the save fix the file", clean)

type_bug()
choose("^Ignore")
await("the directive silence the finding", function()
  return buffer():find("//toolcallvet:ignore wrongindex", 1, true) ~= nil and clean()
end)
