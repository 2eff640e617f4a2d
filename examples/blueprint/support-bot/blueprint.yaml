# A connection enters through an EXTERNAL node, whose outputs the worker binds.
specVersion: v2
kind: BLUEPRINT
metadata:
  slug: support-bot
  revision: 1
  description: Drafts answers to support mail with the organization's language model.
spec:
  parameters:
    model:
      from: ${{ connections.llm.default }}
      ui: {label: Language model}
    tone:
      default: plain
      ui:
        label: Tone
        enumLabels: {plain: Plain, formal: Formal}
  nodes:
    model:
      componentRef: ./model.yaml
      bindings:
        model: {parameter: model}
    bot:
      componentRef: ./bot.yaml
      compute:
        profile: general.economy.small
      bindings:
        modelURL: {node: model, output: baseURL}
        modelKey: {node: model, output: apiKey}
        tone: {parameter: tone}
