from django.urls import URLPattern, URLResolver, include, path

from combat.bestiary.views import builder, creatures, data, imports

of_a_creature = [
    path("", creatures.creature, name="creature"),
    path("edit/", creatures.edit, name="creature-edit"),
    path("copy/", creatures.new, name="creature-copy"),
    path("delete/", creatures.delete, name="creature-delete"),
]

of_the_bestiary: list[URLPattern | URLResolver] = [
    path("", creatures.bestiary, name="bestiary"),
    path("new/", creatures.new, name="creature-new"),
    path("delete/", creatures.delete_found, name="creatures-delete"),
    path("creatures/<slug:reference>/", include(of_a_creature)),
    path("import/", imports.import_box, name="import"),
    path("import/<uuid:preview_id>/", imports.keep, name="import-keep"),
    path("download/<int:step>/", imports.download, name="prd-download"),
    path("licence/", imports.licence, name="licence"),
    path("export/", data.export_bestiary, name="export-bestiary"),
]

of_the_builder = [
    path("", builder.builder, name="builder"),
    path("find/", builder.find, name="builder-find"),
    path("add/", builder.add, name="builder-add"),
    path("quick/", builder.quick, name="builder-quick"),
    path("paste/", builder.paste, name="builder-paste"),
    path("adjust/", builder.adjust, name="builder-adjust"),
]

urlpatterns = [
    path("bestiary/", include(of_the_bestiary)),
    path("encounters/<uuid:encounter_id>/build/", include(of_the_builder)),
    path("campaigns/<uuid:campaign_id>/export/", data.export_campaign, name="export-campaign"),
    path("data/", data.import_data, name="import-data"),
]
