-- Neovim has no file type for MDX, and starts no server without one. A type that the user has set stays.
if not vim.filetype.match({ filename = 'a.mdx' }) then
  vim.filetype.add({ extension = { mdx = 'markdown.mdx' } })
end
