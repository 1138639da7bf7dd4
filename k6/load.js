// A steady mix of fights, replays and bad requests, so that the HTTP panels have something to show.
//
//   k6 run --no-usage-report -e RATE=200 -e DURATION=1m -e URL=http://127.0.0.1:8280 k6/load.js
import { check } from "k6";
import http from "k6/http";

const url = __ENV.URL ?? "http://127.0.0.1:8280";
const routes = ["any", "faceoff", "melee", "4", "any?edition=2024"];

/** @type {import("k6/options").Options} */
export const options = {
  scenarios: {
    fights: {
      executor: "constant-arrival-rate",
      rate: Number(__ENV.RATE ?? 200),
      duration: __ENV.DURATION ?? "1m",
      preAllocatedVUs: 20,
    },
  },
  thresholds: { checks: ["rate==1"], http_req_failed: ["rate==0"] },
};

/** One fight. One in twenty is replayed, and one in a hundred is followed by a bad request. */
export default function fight() {
  const route = routes[Math.floor(Math.random() * routes.length)];
  const fought = http.get(`${url}/combat/${route}`);
  if (!check(fought, { "a fight is 200": (reply) => reply.status === 200 })) {
    return;
  }
  if (Math.random() < 0.05) {
    const replayed = http.get(http.url`${url}/replay/${String(fought.json("id"))}`);
    check(replayed, { "a replay is the same fight": (reply) => reply.body === fought.body });
  }
  if (Math.random() < 0.01) {
    http.get(`${url}/combat/99`, { responseCallback: http.expectedStatuses({ min: 400, max: 499 }) });
  }
}
