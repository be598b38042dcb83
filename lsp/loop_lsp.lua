-- Neovim 0.11 and later find this file once the repository is on the runtime path:
--
--   vim.lsp.enable('loop_lsp')

-- Neovim hides inlay hints until asked, and they are what this server is for. An on_attach in the
-- table below would replace the one that a user has given for '*'.
vim.api.nvim_create_autocmd('LspAttach', {
  group = vim.api.nvim_create_augroup('loop_lsp', {}),
  callback = function(event)
    local client = vim.lsp.get_client_by_id(event.data.client_id)
    if client and client.name == 'loop_lsp' then
      vim.lsp.inlay_hint.enable(true, { bufnr = event.buf })
    end
  end,
})

---@type vim.lsp.Config
return {
  cmd = { 'loop-lsp', '--stdio' },
  filetypes = {
    'javascript', 'javascriptreact', 'typescript', 'typescriptreact',
    'html', 'vue', 'svelte', 'markdown', 'mdx', 'markdown.mdx',
  },
  root_markers = { '.git', 'package.json' },
}
