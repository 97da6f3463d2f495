// A bot in another language: soliracer arena --bots "greedy,cmd:node stdio_bot.mjs"
import { createInterface } from "node:readline";

for await (const line of createInterface({ input: process.stdin })) {
  const { legal } = JSON.parse(line);
  const scores = legal.find((move) => move.endsWith("-f"));
  const playsWaste = legal.find((move) => move.startsWith("w-"));
  console.log(scores ?? playsWaste ?? (legal.includes("d") ? "d" : "resign"));
}
