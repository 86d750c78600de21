// Fengari, a Lua virtual machine, runs a script that counts words, finds paths in mazes and schedules coroutines.
globalThis.window = globalThis; // the bundle looks for it
const { lua, lauxlib, lualib, to_luastring } = require('fengari-web');
const { chance, times, words, record, checksum } = require('./common.cjs');

const script = `
local Heap = {}; Heap.__index = Heap
function Heap.new() return setmetatable({}, Heap) end
function Heap:push(item)
  local i = #self + 1; self[i] = item
  while i > 1 and self[i // 2].cost > item.cost do self[i], self[i // 2] = self[i // 2], item; i = i // 2 end
end
function Heap:pop()
  local top, last, i = self[1], table.remove(self), 1
  while self[i] do
    local child = 2 * i
    if self[child + 1] and self[child + 1].cost < self[child].cost then child = child + 1 end
    if self[child] and self[child].cost < last.cost then self[i] = self[child]; i = child else self[i] = last; break end
  end
  return top
end
function commonest(text)
  local counts, list = {}, {}
  for word in text:gmatch("%a+") do counts[word] = (counts[word] or 0) + 1 end
  for word, count in pairs(counts) do list[#list + 1] = { word = word, count = count } end
  table.sort(list, function(a, b) return a.count > b.count or a.count == b.count and a.word < b.word end)
  for i = 1, 10 do list[i] = ("%s=%d"):format(list[i].word:gsub("^%l", string.upper), list[i].count) end
  return table.concat(list, " ", 1, 10)
end
function route(maze)
  local heap, seen, width = Heap.new(), {}, maze:find("\\n")
  heap:push{ at = 1, cost = 0 }
  while true do
    local node = heap:pop()
    if node.at == #maze then return "cost " .. node.cost end
    for _, step in ipairs{ 1, -1, width, -width } do
      local at = node.at + step; local cell = at > 0 and maze:sub(at, at)
      if (cell == "." or cell == "#") and not seen[at] then seen[at] = true; heap:push{ at = at, cost = node.cost + (cell == "#" and 9 or 1) } end
    end
  end
end
function schedule(jobs)
  local heap, failed, now = Heap.new(), 0, 0
  for job in jobs:gmatch("%a+") do
    heap:push{ cost = 0, run = coroutine.create(function() for i = 1, #job do coroutine.yield(job:byte(i) % 17) end; assert(#job % 5 > 0, job) end) }
  end
  while #heap > 0 do
    local task = heap:pop(); local ok, wait = coroutine.resume(task.run); now = task.cost
    if not ok then failed = failed + 1 elseif wait then heap:push{ cost = now + wait, run = task.run } end
  end
  return ("%d failed by time %d"):format(failed, now)
end`;
const L = lauxlib.luaL_newstate();
lualib.luaL_openlibs(L);
if (lauxlib.luaL_dostring(L, to_luastring(script))) throw new Error(lua.lua_tojsstring(L, -1));
function call(name, text) {
  lua.lua_getglobal(L, name);
  lua.lua_pushstring(L, text);
  lua.lua_call(L, 1, 1);
  const result = lua.lua_tojsstring(L, -1);
  lua.lua_pop(L, 1);
  return result;
}
const maze = () => times(40, () => times(40, () => (chance(0.35) ? '#' : '.')).join('')).join('\n');
for (const [name, input] of Object.entries({
  commonest: () => words(1000, 3000),
  route: maze,
  schedule: () => words(100, 200),
})) {
  const results = times(10, () => call(name, input()));
  record(results);
  console.log(name, results.at(-1));
}
console.log('checksum', checksum());
