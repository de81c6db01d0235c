-- Works in Neovim as a user would, and prints what it showed as JSON for neovim_test.cpp.

---@param what string
---@param happened fun(): any
local function await(what, happened)
  assert(vim.wait(60000, function() return happened() and true or false end, 20), "no " .. what)
end

---@param line integer Counted from 1.
---@return string
local function hover(line)
  vim.api.nvim_win_set_cursor(0, { line, 5 })
  local params = vim.lsp.util.make_position_params()
  local _, reply = next(vim.lsp.buf_request_sync(0, "textDocument/hover", params, 60000))
  return reply.result.contents.value
end

---@return string[] # The line that each entry of the quickfix list leads to.
local function follow_quickfix_list()
  local lines = {}
  for number = 1, #vim.fn.getqflist() do
    vim.cmd("silent cc " .. number)
    table.insert(lines, vim.api.nvim_get_current_line())
  end
  return lines
end

---@return table
local function work()
  local seen = {}
  await("server", function()
    local client = vim.lsp.get_client_by_id(1)
    return client and client.initialized
  end)
  seen.before_mining = hover(1)

  local log = vim.fn.system({ "impex", "mine" })
  assert(vim.v.shell_error == 0, log)
  vim.api.nvim_buf_set_lines(0, 0, 0, false, { "// Not saved: 😀", "" })
  seen.hover = hover(3)

  vim.cmd("doautocmd InsertLeave")
  await("lens", function() return vim.lsp.codelens.get(vim.api.nvim_get_current_buf())[1] end)
  local lens = vim.lsp.codelens.get(vim.api.nvim_get_current_buf())[1]
  seen.lens = { line = lens.range.start.line, title = lens.command.title }

  vim.lsp.codelens.run()
  await("quickfix list", function() return vim.fn.getqflist()[1] end)
  seen.jumps = follow_quickfix_list()
  return seen
end

local succeeded, result = pcall(work)
if succeeded then
  io.stdout:write(vim.json.encode(result))
  vim.cmd("quitall!")
else
  io.stderr:write(tostring(result))
  vim.cmd("cquit")
end
