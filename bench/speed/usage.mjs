// Loaded into a measured process, which then reports what it used: at its exit, and whenever it is sent SIGUSR2.
import { writeSync } from 'node:fs';
import { isMainThread } from 'node:worker_threads';

function report() {
  const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
  const usage = {
    cpu: (userCPUTime + systemCPUTime) / 1e6,
    peak: maxRSS / 1024,
    now: process.memoryUsage.rss() / 2 ** 20,
  };
  writeSync(2, `\nusage ${JSON.stringify(usage)}\n`);
}

if (isMainThread) process.on('exit', report).on('SIGUSR2', report);
