# Every field, and a description with links, an image and code.
specVersion: v1
kind: LISTING
metadata:
  slug: recipe-box
  version: 5
spec:
  listingKind: BLUEPRINT
  displayName: Recipe Box
  summary: Keep a household's recipes, plan the week and print the shopping list.
  category: PRODUCTIVITY
  lifecycleStage: STABLE
  description: |
    Paste the address of a recipe and Recipe Box keeps its ingredients and steps.
    Drag recipes onto the week, and the shopping list adds itself up.

    ![A week of meals](media/docs/planner.png)

    ## Sharing

    Put a recipe on your own site with `<iframe src="...">`, or read the
    [guide to sharing](https://recipes.example.org/docs/sharing).
    Questions go to <help@recipes.example.org>.
  homepageUrl: https://recipes.example.org
  sourceRepoUrl: https://code.example.org/recipe-box
  supportUrl: mailto:help@recipes.example.org
  license: AGPL-3.0-only
  tags: [recipes, meal planning, household]
  icon: media/icon.png
  screenshots:
    - file: media/library.png
      caption: The library, filtered by what is in season.
    - file: media/shopping-list.png
      caption: One list for the whole week.
