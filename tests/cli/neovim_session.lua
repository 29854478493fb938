-- Edits a scene through Neovim's own client. editing_test.cpp runs it in an empty folder.
local patience = 120000

local function expect(seen, wanted)
  assert(vim.deep_equal(seen, wanted), ('saw %s, not %s'):format(vim.inspect(seen), vim.inspect(wanted)))
end

local function await_codes(buffer, wanted)
  local function codes()
    return vim.tbl_map(function(found) return found.code end, vim.diagnostic.get(buffer))
  end
  vim.wait(patience, function() return vim.deep_equal(codes(), wanted) end, 10)
  expect(codes(), wanted)
end

local function set_line(buffer, row, text) vim.api.nvim_buf_set_lines(buffer, row - 1, row, true, { text }) end
local function line(row) return vim.fn.getline(row) end

local function ask(method, params)
  local replies = assert(vim.lsp.buf_request_sync(0, 'textDocument/' .. method, params, patience))
  local _, reply = next(replies)
  return assert(reply.result, vim.inspect(reply))
end

-- Puts the cursor just after that text, and lets Neovim count the columns.
local function after(row, text)
  local _, column = line(row):find(text, 1, true)
  vim.api.nvim_win_set_cursor(0, { row, column })
  return vim.lsp.util.make_position_params(0, 'utf-16')
end

local function take_fix(row, text, choose)
  local at = after(row, text)
  local range = { start = at.position, ['end'] = at.position }
  local actions = ask('codeAction', { textDocument = at.textDocument, range = range, context = { diagnostics = {} } })
  vim.lsp.util.apply_workspace_edit(vim.tbl_filter(choose, actions)[1].edit, 'utf-16')
end

local function session()
  local folder = vim.loop.cwd() .. '/a café 100%'
  vim.fn.mkdir(folder)
  vim.fn.writefile({ '<ABML><BodyAnimationTrack>', '<GestureAction><Name>wavee</Name></GestureAction>',
    '</BodyAnimationTrack></ABML>' }, folder .. '/part.abml')
  local status
  local client = vim.lsp.start_client({
    cmd = { 'troupe', 'lsp', '-D', 'guest=Ben', '--allow', 'unused-id' },
    root_dir = folder,
    on_exit = function(code) status = code end,
  })
  local function open(name)
    vim.cmd('hide edit ' .. vim.fn.fnameescape(folder .. '/' .. name))
    vim.lsp.buf_attach_client(0, client)
    return vim.api.nvim_get_current_buf()
  end

  -- The scene is never saved.
  local scene = open('talk.scene')
  vim.bo.fileformat = 'dos'
  vim.api.nvim_buf_set_lines(scene, 0, -1, true, {
    '<Scene>',
    '  <!-- 😀é --><Actor ID="ana"/>',
    '  <Actor id="ben" height="1,8"/>',
    '  <Dialogue start="2s"><Line id="hi" by="ana">Hello ${guest}.</Line></Dialogue>',
    '  <Script actor="ben" file="part.abml"/>',
    '</Scene>',
  })
  vim.wait(patience, function() return #vim.diagnostic.get(scene) > 0 end, 10)
  local slip = vim.diagnostic.get(scene)[1]
  expect({ slip.code, line(2):sub(slip.col + 1, slip.end_col) }, { 'unknown-attribute', 'ID' })
  take_fix(2, 'Actor I', function(action) return action.isPreferred end)
  expect(line(2), '  <!-- 😀é --><Actor id="ana"/>')
  await_codes(scene, { 'decimal-comma' })
  take_fix(3, '1,', function(action) return action.title:find('allow') ~= nil end)
  expect(line(3), '  <!-- troupe allow decimal-comma -->')
  await_codes(scene, {})

  local part = vim.uri_to_bufnr(vim.uri_from_fname(folder .. '/part.abml'))
  await_codes(part, { 'unknown-gesture' })
  expect(open('part.abml'), part)
  set_line(part, 2, '<GestureAction><Name>wa</GestureAction>')
  local offers = ask('completion', after(2, '>wa'))
  local wave = vim.tbl_filter(function(item) return item.label == 'wave' end, offers)[1]
  vim.lsp.util.apply_text_edits({ wave.textEdit }, part, 'utf-16')
  set_line(part, 2, (line(2):gsub('wave', 'wave</Name>')))
  await_codes(part, {})
  assert(ask('hover', after(2, '>wa')).contents.value:find('Hello or goodbye'))

  vim.cmd('hide buffer ' .. scene)
  assert(ask('hover', after(5, 'id="h')).contents.value:find('from 2s to'))
  expect(ask('definition', after(5, 'by="a')).range.start, { line = 1, character = 25 })

  vim.lsp.stop_client(client)
  vim.wait(patience, function() return status ~= nil end, 10)
  expect(status, 0)
end

vim.schedule(function()
  local passed, failure = xpcall(session, debug.traceback)
  io.stdout:write(passed and 'passed\n' or failure)
  vim.cmd(passed and 'qall!' or 'cquit!')
end)
