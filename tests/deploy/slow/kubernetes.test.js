// The CronJob on a real API server and controllers. There is no kubelet: the test runs each pod's
// command, and reports how it ended.
import assert from "node:assert/strict";
import { generateKeyPairSync } from "node:crypto";
import { after, test } from "node:test";

import { fileWith, scratch } from "../../e2e/support/programs.js";
import {
  daemon,
  faulty,
  site,
  startTool,
  SUITE,
  template,
  textOf,
  tool,
  until,
} from "../support.js";

const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
const key = fileWith(privateKey.export({ type: "pkcs1", format: "pem" }));
const certificates = scratch();
const KUBECONFIG = fileWith(`
clusters: [{name: c, cluster: {server: "https://127.0.0.1:6443", certificate-authority: ${certificates}/apiserver.crt}}]
users: [{name: u, user: {token: test}}]
contexts: [{name: c, context: {cluster: c, user: u}}]
current-context: c
`);
const kubectl = (...words) => tool(["kubectl", ...words], { env: { KUBECONFIG } });

daemon(after, ["etcd", "--unsafe-no-fsync"]);
daemon(after, [
  ...["kube-apiserver", "--etcd-servers=http://127.0.0.1:2379", `--cert-dir=${certificates}`],
  ...[
    "--bind-address=127.0.0.1",
    "--advertise-address=127.0.0.1",
    "--endpoint-reconciler-type=none",
  ],
  ...[`--service-account-key-file=${key}`, `--service-account-signing-key-file=${key}`],
  ...[
    "--service-account-issuer=test",
    `--token-auth-file=${fileWith("test,test,1,system:masters")}`,
  ],
]);
await until(() =>
  kubectl("label", "ns", "default", "pod-security.kubernetes.io/enforce=restricted"),
);
daemon(after, [
  ...["kube-controller-manager", `--kubeconfig=${KUBECONFIG}`, "--leader-elect=false"],
  ...["--secure-port=0", "--controllers=job,serviceaccount"],
]);

test("the API server refuses a misspelt field", async () => {
  const misspelt = textOf(template("kubernetes/cronjob.yaml")).replace("parallelism", "paralelism");
  await assert.rejects(
    kubectl("apply", "--validate=strict", "-f", fileWith(misspelt)),
    /unknown field/,
  );
});

test("the pods of a job make one run; one that could not work is retried, a verdict is not", async (t) => {
  const { server, token, nights } = await site(t);
  await kubectl("apply", "--validate=strict", "-f", template("kubernetes/cronjob.yaml"));
  await until(() => kubectl("get", "serviceaccount", "default"));
  await kubectl("create", "job", "--from=cronjob/blaswatch", "tonight");

  async function runPod({ metadata, spec }, library) {
    const [{ name, env: variables, args }] = spec.containers;
    const field = (path) =>
      path === "spec.nodeName" ? "node-7" : metadata.labels[/labels\['(.*)'\]/.exec(path)[1]];
    const env = { FAULTY_BLAS: "wrong:38" };
    for (const { name, value, valueFrom } of variables) {
      env[name] = value ?? (valueFrom.secretKeyRef ? token : field(valueFrom.fieldRef.fieldPath));
    }
    env.BLASWATCH_SERVER = server.url;
    const words = args
      .map((word) => word.replace(/\$\((\w+)\)/, (_, variable) => env[variable]))
      .flatMap((word) => (word === "default" ? [...SUITE, "--lib", library] : word));
    const { status: exitCode } = await startTool(["blaswatch", ...words], { env }).ended;
    const status = {
      phase: exitCode === 0 ? "Succeeded" : "Failed",
      containerStatuses: [{ name, state: { terminated: { exitCode } } }],
    };
    const patch = JSON.stringify({ status });
    await kubectl("patch", "pod", metadata.name, "--subresource=status", "-p", patch);
  }
  const pending = (count) =>
    until(async () => {
      const selector = "--field-selector=status.phase=Pending";
      const { items } = JSON.parse(await kubectl("get", "pods", selector, "-o", "json"));
      return items.length === count && items;
    });

  for (const pod of await pending(4)) {
    await runPod(pod, pod.metadata.name.startsWith("tonight-2-") ? "/no/library" : faulty);
  }
  assert.deepEqual((await nights())[0].missing_shards, [2]);
  await runPod((await pending(1))[0], faulty);

  const ended = () => kubectl("get", "job", "tonight", "-o", "jsonpath={.status}").then(JSON.parse);
  await until(async () => (await ended()).conditions);
  const { completedIndexes, failedIndexes } = await ended();
  assert.deepEqual([completedIndexes, failedIndexes], ["0,2,3", "1"]);
  const [{ context, cases, missing_shards }, ...others] = await nights();
  assert.deepEqual(
    [context.run_id, context.host_name, cases, missing_shards, others],
    ["tonight", "node-7", 8, undefined, []],
  );
});
