-- Uses loop-lsp as a person would, and prints what the screen showed after each step, as JSON.
-- The editor is a child with a user interface attached, since only that draws floating windows.

local own = 'vim.lsp.config("*", { on_attach = function() vim.o.statusline = "my on_attach ran" end })'
local setup = ('lua vim.opt.runtimepath:append(%q) %s vim.lsp.enable("loop_lsp")'):format(arg[1], own)
local editor = vim.fn.jobstart({ vim.v.progpath, '--clean', '--embed', '--headless', '-n', '--cmd', setup }, { rpc = true })

---@param code string
---@return any
local function run(code, ...)
  return vim.rpcrequest(editor, 'nvim_exec_lua', code, { ... })
end

---@return string
local function screen()
  return run([[
    vim.cmd('redraw!')
    local rows = {}
    for row = 1, vim.o.lines do
      local cells = {}
      for column = 1, vim.o.columns do
        cells[column] = vim.fn.screenstring(row, column)
      end
      rows[row] = vim.trim(table.concat(cells))
    end
    return table.concat(rows, '\n')
  ]])
end

local screens = {}

---@param name string
---@param keys string
---@param awaited string
local function step(name, keys, awaited)
  vim.rpcrequest(editor, 'nvim_input', keys)
  vim.wait(60000, function()
    screens[name] = screen()
    return screens[name]:find(awaited, 1, true) ~= nil
  end, 20)
end

run('vim.o.columns, vim.o.lines = 110, 45')

step('opened', ':edit a.js<CR>', '#1 sync')
step('hover', '/console.log(.微<CR>K', 'line 2')
step('edited', "ggOconsole.log('first');<Esc>", '#4 timer')
step('markdown', ':edit! post.md<CR>', '#1 nextTick')
step('fixed', "6G$:lua vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.isPreferred end })<CR>", '// 2, 1')
for _, extension in ipairs({ 'vue', 'svelte', 'mdx' }) do
  step(extension, ':edit! a.' .. extension .. '<CR>', "'a." .. extension .. "') ")
end
step('function', ':edit! save.js<CR>', 'after return')
step('typed', "2Goconsole.log('first');<Esc>", 'save() #3')
step('order', ":lua vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.title:find('order of') ~= nil end })<CR>", 'One call of')
step('bug', ':lua vim.diagnostic.config({ virtual_lines = true })<CR>:edit! count.js<CR>', 'escapes-try')
step('cured', "6G:lua vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.isPreferred end })<CR>", 'return await')

io.stdout:write(vim.json.encode(screens))
vim.fn.jobstop(editor)
