-- Drives the server from Neovim, set up as docs/editor.md says. It prints what Neovim has seen.
vim.lsp.config('ngcast', {
  cmd = { vim.env.NGCAST, 'lsp' },
  filetypes = { 'html', 'htmlangular', 'typescript' },
  root_markers = { 'angular.json', 'nx.json', 'tsconfig.json' },
})
vim.lsp.enable('ngcast')

local function wait_for(what, condition)
  assert(vim.wait(240000, condition, 20), 'waited in vain for ' .. what)
end

local function go_to(word)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search(word, 'c') > 0, word)
end

local seen = {}
vim.cmd('filetype on | edit src/app/cart.html')
local template = vim.api.nvim_get_current_buf()
wait_for('the server', function() return #vim.lsp.get_clients({ bufnr = template }) > 0 end)

vim.api.nvim_buf_set_lines(template, 0, 0, false, { 'é😀 {{ amuont }}' })
wait_for('a diagnostic', function() return #vim.diagnostic.get(template) > 0 end)
local fault = vim.diagnostic.get(template)[1]
seen.underlined = vim.fn.getline(1):sub(fault.col + 1, fault.end_col)

go_to('amuont')
vim.lsp.buf.code_action({ apply = true })
wait_for('the fix', function() return #vim.diagnostic.get(template) == 0 end)
seen.fixed = vim.fn.getline(1)

go_to('amount')
vim.lsp.buf.rename('total')
wait_for('the rename', function() return vim.fn.getline(1):find('total') ~= nil end)

go_to('total')
vim.lsp.buf.definition()
wait_for('the jump', function() return vim.api.nvim_get_current_buf() ~= template end)
seen.definition = vim.fn.expand('%:t') .. vim.api.nvim_get_current_line()

io.stdout:write(vim.json.encode(seen))
vim.cmd('qall!')
