-- Neovim 0.11 and later find this file once the repository is on the runtime path:
--
--   vim.lsp.enable('loop_lsp')

---@type vim.lsp.Config
return {
  cmd = { 'loop-lsp', '--stdio' },
  filetypes = {
    'javascript', 'javascriptreact', 'typescript', 'typescriptreact',
    'html', 'vue', 'svelte', 'markdown', 'mdx', 'markdown.mdx',
  },
  root_markers = { '.git', 'package.json' },
  ---@param _ vim.lsp.Client
  ---@param buffer integer
  on_attach = function(_, buffer)
    -- Neovim hides inlay hints until asked, and they are what this server is for.
    vim.lsp.inlay_hint.enable(true, { bufnr = buffer })
  end,
}
