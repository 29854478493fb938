Content-Length: 268

{"jsonrpc":"2.0","method":"initialize","id":1,"params":{"rootUri":null,"capabilities":{"workspace":{"didChangeWatchedFiles":{"dynamicRegistration":true}},"textDocument":{"hover":{"contentFormat":["markdown"]},"completion":{"completionItem":{"snippetSupport":true}}}}}}Content-Length: 52

{"jsonrpc":"2.0","method":"initialized","params":{}}Content-Length: 403

{"jsonrpc":"2.0","method":"textDocument/didOpen","params":{"textDocument":{"uri":"untitled:1","version":1,"text":"<Scene><Param name=\"p\" default=\"you\"/><Set name=\"bar\"/><Actor id=\"ana\" at=\"middle\"/>\r\n<Dialogue><Line id=\"hi\" by=\"ana\">Hi <mark name=\"m\"/>${p} é <gesture name=\"wave\"/>there</Line></Dialogue>\n<Shot start=\"hi.m\" zoom=\"1,5\"/><!-- troupe allow cut-cue --></Scene>"}}}Content-Length: 143

{"jsonrpc":"2.0","method":"textDocument/completion","id":2,"params":{"textDocument":{"uri":"untitled:1"},"position":{"line":1,"character":29}}}Content-Length: 143

{"jsonrpc":"2.0","method":"textDocument/completion","id":3,"params":{"textDocument":{"uri":"untitled:1"},"position":{"line":2,"character":16}}}Content-Length: 143

{"jsonrpc":"2.0","method":"textDocument/completion","id":4,"params":{"textDocument":{"uri":"untitled:1"},"position":{"line":0,"character":40}}}Content-Length: 138

{"jsonrpc":"2.0","method":"textDocument/hover","id":5,"params":{"textDocument":{"uri":"untitled:1"},"position":{"line":1,"character":12}}}Content-Length: 138

{"jsonrpc":"2.0","method":"textDocument/hover","id":6,"params":{"textDocument":{"uri":"untitled:1"},"position":{"line":1,"character":75}}}Content-Length: 143

{"jsonrpc":"2.0","method":"textDocument/definition","id":7,"params":{"textDocument":{"uri":"untitled:1"},"position":{"line":1,"character":54}}}Content-Length: 213

{"jsonrpc":"2.0","method":"textDocument/codeAction","id":8,"params":{"textDocument":{"uri":"untitled:1"},"range":{"start":{"line":0,"character":0},"end":{"line":2,"character":61}},"context":{"only":["quickfix"]}}}Content-Length: 216

{"jsonrpc":"2.0","method":"textDocument/didChange","params":{"textDocument":{"uri":"untitled:1","version":2},"contentChanges":[{"range":{"start":{"line":2,"character":1},"end":{"line":2,"character":2}},"text":"s"}]}}Content-Length: 158

{"jsonrpc":"2.0","method":"textDocument/didOpen","params":{"textDocument":{"uri":"file:///a%20b/en.rules","version":1,"text":"word big -> nod,\n face smil"}}}Content-Length: 154

{"jsonrpc":"2.0","method":"textDocument/completion","id":9,"params":{"textDocument":{"uri":"file:///a%20b/en.rules"},"position":{"line":1,"character":8}}}Content-Length: 125

{"jsonrpc":"2.0","method":"workspace/didChangeWatchedFiles","params":{"changes":[{"uri":"file:///a%20b/en.rules","type":2}]}}Content-Length: 109

{"jsonrpc":"2.0","method":"textDocument/didClose","params":{"textDocument":{"uri":"file:///a%20b/en.rules"}}}Content-Length: 45

{"jsonrpc":"2.0","method":"shutdown","id":10}Content-Length: 33

{"jsonrpc":"2.0","method":"exit"}