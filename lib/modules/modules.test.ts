import { expect, test } from "vitest";
import { adapterNames, declarationOf } from "@/lib/core/catalog/channel-adapters";
import { moduleDeclarations } from "@/lib/core/catalog/modules";
import { adapterOf } from "./channels/adapters";
import { moduleImplementations } from "./modules";

const idsOf = (tools) => tools.map(({ id }) => id).sort();

test.each(moduleDeclarations)("the $id module has code for the tools that it declares, and no others", (declared) => {
  const { tools } = moduleImplementations.find(({ id }) => id === declared.id);
  expect(idsOf(tools)).toEqual(idsOf(declared.tools));
});

test.each(adapterNames)("the %s adapter sends and takes requests as it declares", (adapter) => {
  const { sending, inboundCheck } = declarationOf({ adapter });
  const { send, receiver } = adapterOf({ adapter });
  expect({ sends: !!send, takesRequests: !!receiver }).toEqual({ sends: !!sending, takesRequests: !!inboundCheck });
});

test.each(["discord", "constructor", "../web"])(
  "an adapter named %s, which Sluice doesn't have, has no code",
  (adapter) => {
    expect(adapterOf({ adapter })).toEqual({});
  },
);
