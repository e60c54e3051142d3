-- wrk script that parks calls through POST /v1/calls. Use with -t1. Every reply is checked. Env: AUTH=<key>
local n, threads = 0, {}
good, bad = 0, 0

function setup(thread) threads[#threads + 1] = thread end

function request()
  n = n + 1
  local headers = { ["Content-Type"] = "application/json", Authorization = "Bearer " .. os.getenv("AUTH") }
  return wrk.format("POST", nil, headers, '{"tool":"refund","arguments":{"order":' .. n .. ',"cents":500}}')
end

function response(status, _, body)
  if status == 202 and body:find('"status":"pending"', 1, true) then good = good + 1 else bad = bad + 1 end
end

function done(summary, latency)
  local errors = summary.errors
  print(string.format('RESULT {"n":%d,"secs":%.3f,"p50":%d,"good":%d,"bad":%d,"sockerr":%d}',
    summary.requests, summary.duration / 1e6, latency:percentile(50), threads[1]:get("good"), threads[1]:get("bad"),
    errors.connect + errors.read + errors.write + errors.timeout))
end
